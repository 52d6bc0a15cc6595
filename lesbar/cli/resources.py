"""The commands that look after the resources and the cache."""

from typing import Any

from lesbar.cli.commands import Commands, command


def add_commands(commands: Commands) -> None:
    resources = commands.add_parser("resources", help="list, fetch or verify the models and lexicons")
    actions = resources.add_subparsers(required=True, metavar="ACTION")
    command(actions, "list", "show what is on this machine", _list)
    add = command(actions, "fetch", "download and index now what a later run would fetch", _fetch)
    add("names", metavar="NAME", nargs="*", help="de_core_news_lg (the default), odenet or best")
    command(actions, "verify", "find damaged files, and remove them and the values made from them", _verify)

    cache = commands.add_parser("cache", help="show or clear the feature cache")
    actions = cache.add_subparsers(required=True, metavar="ACTION")
    command(actions, "info", "show its folder, size and limit", _info)
    command(actions, "clear", "delete it", lambda given: _cache().clear())


def _list(given: dict[str, Any]) -> None:
    from lesbar.api.resources import list_resources

    for name, place in list_resources().items():
        print(f"{name}: {place or 'not fetched'}")


def _fetch(given: dict[str, Any]) -> None:
    from lesbar.api.resources import fetch_resources

    fetch_resources(given["names"])


def _verify(given: dict[str, Any]) -> None:
    from lesbar.api.resources import verify_resources

    if removed := verify_resources():
        print(f"Damaged or in doubt, and removed: {', '.join(removed)}. The cache is cleared.")
        print("The next run builds or fetches them again. Delete and make anew any results from the damaged files.")
    else:
        print("All resources are intact.")


def _cache() -> Any:
    from lesbar.engine.cache import Cache

    return Cache.from_environment()


def _info(given: dict[str, Any]) -> None:
    cache = _cache()
    print(f"folder: {cache.folder}\nsize: {cache.size() / 1e6:.1f} MB\nlimit: {cache.limit / 1e6:.0f} MB")
