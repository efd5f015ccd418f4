from django.contrib import admin
from django.urls import path


class CharacterAdmin(admin.ModelAdmin):
    def get_urls(self):
        view = self.admin_site.admin_view(self.changelist_view)
        return [path("import/", view, name="contests_character_import"), *super().get_urls()]
