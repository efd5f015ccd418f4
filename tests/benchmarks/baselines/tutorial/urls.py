import secrets

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.urls import path

from .models import Player, Roll, Table


def tap(request, table_id):
    with transaction.atomic():
        table = get_object_or_404(Table, pk=table_id)
        player = get_object_or_404(Player, table=table)
        roll = Roll.objects.create(player=player, face=secrets.randbelow(10) + 1)
        player.score += roll.face
        player.save()
        table.version += 1
        table.save()
    rolls = player.roll_set.order_by("-pk")[:3]
    frame = render_to_string("round.html", {"table": table, "rolls": rolls})
    message = {"type": "table.update", "frame": frame}
    async_to_sync(get_channel_layer().group_send)(f"table-{table_id}", message)
    return HttpResponse(frame)


urlpatterns = [path("t/<int:table_id>/tap/", tap)]
