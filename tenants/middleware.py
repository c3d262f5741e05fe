from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]


def scope_to_user(get_response: View) -> View:
    return get_response
