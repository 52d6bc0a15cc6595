"""Prints as JSON what LibreOffice underlines in paragraphs. Run by the system's Python, which has the module `uno`.

Arguments: the URL of the server, a folder for LibreOffice's profile, and the paragraphs.
"""

import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException
from com.sun.star.lang import Locale

SETTINGS = "/org.openoffice.Office.Linguistic/GrammarChecking/LanguageTool"


def connect(pipe):
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
    for _ in range(600):
        with suppress(NoConnectException):
            return resolver.resolve(f"uno:{pipe}StarOffice.ServiceManager")
        time.sleep(0.2)
    raise TimeoutError("LibreOffice did not start.")


def underlined(services, url, paragraphs):
    settings = services.createInstance("com.sun.star.configuration.ConfigurationProvider").createInstanceWithArguments(
        "com.sun.star.configuration.ConfigurationUpdateAccess", (PropertyValue(Name="nodepath", Value=SETTINGS),)
    )
    settings.BaseURL, settings.IsEnabled = url, True
    settings.commitChanges()
    checker = services.createInstance("org.openoffice.lingu.LanguageToolGrammarChecker")
    for paragraph in paragraphs:
        errors = checker.doProofreading("", paragraph, Locale("de", "DE", ""), 0, len(paragraph), ()).aErrors
        yield [[error.nErrorStart, error.nErrorLength, error.aShortComment, error.aSuggestions] for error in errors]


if __name__ == "__main__":
    url, profile, *paragraphs = sys.argv[1:]
    pipe = f"pipe,name=lesbar{os.getpid()};urp;"
    command = ["soffice", "--headless", f"-env:UserInstallation={Path(profile).as_uri()}", f"--accept={pipe}"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL):
        services = connect(pipe)
        try:
            print(json.dumps(list(underlined(services, url, paragraphs))))
        finally:
            with suppress(Exception):  # the connection may end before the call returns
                services.createInstance("com.sun.star.frame.Desktop").terminate()
