from chesterton.syntax.languages import LANGUAGES


def language_named(name):
    return next(language for language in LANGUAGES if language.name == name)
