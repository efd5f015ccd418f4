"""Players who tap as fast as they are answered, and remember what was acknowledged."""

import html
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx

from tests.processes import wait_until
from tests.remote import version_of

ROUND_LINE = r'id="line-(\d+)" class="round">.*?<p[^>]*>(.*?)</p>'


class Tapping:
    """Ana and Ben play for as long as this is entered, or until the server dies."""

    def __init__(self, game):
        self.game = game
        self.versions = []
        self.verdicts = {}  # By the id of their line in the log.

    def __enter__(self):
        self.is_over, self.pool = threading.Event(), ThreadPoolExecutor(2)
        self.players = [self.pool.submit(self.play, p) for p in (self.game.ana, self.game.ben)]
        return self

    def __exit__(self, *exception):
        self.is_over.set()
        self.pool.shutdown()
        for player in self.players:
            player.result()

    def wait_for(self, taps):
        wanted = len(self.versions) + taps
        wait_until(lambda: len(self.versions) >= wanted, 60)

    def play(self, player):
        try:
            while not self.is_over.is_set():
                response = self.game.commit(player, self.game.turn())
                assert response.status_code in (200, 409, 429), response.text
                if response.text.startswith("delta"):
                    self.versions.append(version_of(response.text))
                    for line, text in re.findall(ROUND_LINE, response.text, re.DOTALL):
                        self.verdicts[line] = html.unescape(text)
                else:
                    self.is_over.wait(0.05)  # The other has yet to tap.
        except httpx.TransportError:
            pass
