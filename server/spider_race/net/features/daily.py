from ..site import Site


def install(site: Site) -> None:
    pass
