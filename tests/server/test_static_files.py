import re

from spider_race.bundled import WEB


async def test_files_come_as_written_and_are_kept_for_good_only_under_this_version(server):
    main = "/" + re.search(r'src="(static/[^"]+)"', (await server.get("/")).text)[1]
    zipped, plain = [await server.get(main, headers={"accept-encoding": way}) for way in ("gzip", "identity")]
    assert [answer.headers.get("content-encoding") for answer in (zipped, plain)] == ["gzip", None]
    assert zipped.content == plain.content == (WEB / "main.js").read_bytes()
    assert "immutable" in zipped.headers["cache-control"]
    for path in re.sub(r"_\w+", "_older", main), "/static/main.js":
        assert (await server.get(path)).headers["cache-control"] == "no-cache"
    assert (await server.get(main.replace("main.js", "none.js"))).status_code == 404


async def test_a_page_from_before_a_major_upgrade_gets_no_script_or_text_that_it_would_misread(server):
    names = "features/signin/recovery.js", "languages/nb.json", "icon.svg"
    for fingerprint in "3f0c2a9be1", "4_3f0c2a9b":
        answers = [await server.get(f"/static/v/{fingerprint}/web/{name}") for name in names]
        assert [answer.status_code for answer in answers] == [404, 404, 200]
