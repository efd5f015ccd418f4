// Dice tumble once, when their round is new to this page.

const TUMBLE_MS = 1200;
const rounds = () => [...document.querySelectorAll("[data-round]")];
const newest = () => Math.max(0, ...rounds().map((round) => Number(round.dataset.round)));
let seen = newest();

document.addEventListener("redrawn", () => {
  for (const round of rounds().filter((each) => Number(each.dataset.round) > seen)) {
    round.removeAttribute("data-fresh");
    void round.offsetWidth; // Restarts the animation.
    round.setAttribute("data-fresh", "");
    setTimeout(() => round.removeAttribute("data-fresh"), TUMBLE_MS);
  }
  seen = Math.max(seen, newest());
});
