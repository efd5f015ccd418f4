"""The admin as a GM's back room: the product's name, its log-in, and nothing of Django's own."""

from typing import Any

from django.contrib import admin
from django.contrib.auth import REDIRECT_FIELD_NAME
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse


class Site(admin.AdminSite):
    site_header = site_title = "Tabletop"
    enable_nav_sidebar = False

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """The product's own page takes the password, because it limits attempts."""
        if request.user.is_authenticated and not self.has_permission(request):
            raise PermissionDenied("This account is not a GM’s. Ask a GM for an invitation.")
        return redirect_to_login(request.GET.get(REDIRECT_FIELD_NAME) or reverse("admin:index"))

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("password")


site = Site()
