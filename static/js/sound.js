// The sound switch, which this browser remembers.

const box = document.getElementById("sound");
box.checked = localStorage.sound === "on";
box.addEventListener("change", () => (localStorage.sound = box.checked ? "on" : "off"));
