"""The commands that look after the resources and the cache."""

import argparse


def add_commands(commands: argparse._SubParsersAction) -> None:
    resources = commands.add_parser("resources", help="list, fetch or verify the models and lexicons")
    actions = resources.add_subparsers(required=True, metavar="ACTION")
    actions.add_parser("list", help="show what is on this machine").set_defaults(run=_list)
    fetch = actions.add_parser("fetch", help="download and index now what a later run would fetch")
    fetch.add_argument("names", metavar="NAME", nargs="*", help="de_core_news_lg (the default), odenet or best")
    fetch.set_defaults(run=_fetch)
    verify = actions.add_parser("verify", help="find damaged files, and remove them and the values made from them")
    verify.set_defaults(run=_verify)

    cache = commands.add_parser("cache", help="show or clear the feature cache")
    actions = cache.add_subparsers(required=True, metavar="ACTION")
    actions.add_parser("info", help="show its folder, size and limit").set_defaults(run=_info)
    actions.add_parser("clear", help="delete it").set_defaults(run=_clear)


def _list(options: argparse.Namespace) -> None:
    from lesbar.api.resources import list_resources

    for name, place in list_resources().items():
        print(f"{name}: {place or 'not fetched'}")


def _fetch(options: argparse.Namespace) -> None:
    from lesbar.api.resources import fetch_resources

    fetch_resources(options.names)


def _verify(options: argparse.Namespace) -> None:
    from lesbar.api.resources import verify_resources

    if removed := verify_resources():
        print(f"Damaged or in doubt, and removed: {', '.join(removed)}. The cache is cleared.")
        print("The next run builds or fetches them again. Delete and make anew any results from the damaged files.")
    else:
        print("All resources are intact.")


def _info(options: argparse.Namespace) -> None:
    from lesbar.api.resources import cache_info

    for name, value in cache_info().items():
        print(f"{name}: {value}")


def _clear(options: argparse.Namespace) -> None:
    from lesbar.api.resources import clear_cache

    clear_cache()
