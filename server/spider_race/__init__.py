"""The Spider Race server. Its Python names are private: programs use `spider_race_client`."""
