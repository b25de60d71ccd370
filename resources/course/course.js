"use strict";

const slides = [...document.querySelectorAll("section")];
const lessons = [...document.querySelectorAll("article")];
const narrow = matchMedia("(max-width: 700px)");
const byId = (id) => document.getElementById(id);
let shown = 0;
let addressTimer;

async function drawPicture(slide) {
  const image = slide?.querySelector("img");
  const id = image && (narrow.matches ? "narrow-" : "wide-") + image.dataset.picture;
  if (!image || image.dataset.drawn === id) return;
  image.dataset.drawn = id;
  const bytes = Uint8Array.from(atob(byId(id).textContent), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const svg = new Blob([await new Response(stream).blob()], { type: "image/svg+xml" });
  if (image.dataset.drawn === id) image.src = URL.createObjectURL(svg);
}

function show(number, takesFocus = true) {
  slides[shown].hidden = true;
  shown = Math.max(0, Math.min(slides.length - 1, number));
  const slide = slides[shown];
  const ofItsLesson = [...slide.parentElement.children];
  slide.hidden = false;
  // The next picture is drawn ahead, so that stepping does not flicker.
  [slide, slides[shown + 1]].forEach(drawPicture);
  byId("lesson").selectedIndex = lessons.indexOf(slide.parentElement);
  byId("position").textContent = `${ofItsLesson.indexOf(slide) + 1} of ${ofItsLesson.length}`;
  byId("back").disabled = shown === 0;
  byId("next").disabled = shown === slides.length - 1;
  byId("definition").textContent = "";
  if (takesFocus) slide.querySelector("h2").focus({ preventScroll: true });
  scrollTo(0, 0);
  // Browsers limit how often the address may change.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => location.replace(`#${shown + 1}`), 300);
}

function predict(choice) {
  const buttons = [...slides[shown].querySelectorAll(".choices button")];
  if (!buttons[choice]) return;
  buttons.forEach((button, index) => button.setAttribute("aria-pressed", index === choice));
  const answer = slides.slice(shown).find((slide) => slide.className === "answer");
  answer.querySelectorAll(".choices li").forEach((item, index) => {
    const isRight = item.classList.contains("right");
    const mark = item.querySelector("b") ?? item.appendChild(document.createElement("b"));
    const prediction = isRight ? " ✓ Right, as you predicted" : " ✗ Your prediction";
    item.classList.toggle("wrong", index === choice && !isRight);
    mark.textContent = index === choice ? prediction : isRight ? " ✓ Right" : "";
  });
  show(shown + 1);
}

document.querySelector("main").addEventListener("click", (event) => {
  const link = event.target.closest("a");
  const item = event.target.closest("button")?.parentElement;
  if (link) {
    event.preventDefault();
    const term = byId(link.getAttribute("href").slice(1));
    byId("definition").textContent = `${term.textContent}: ${term.nextElementSibling.textContent}`;
  } else if (item) {
    predict([...item.parentElement.children].indexOf(item));
  }
});

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || byId("glossary").open || event.target === byId("lesson")) return;
  const move = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 }[event.key];
  if (move) {
    event.preventDefault();
    show(shown + move);
  } else if (/^[1-6]$/.test(event.key)) {
    predict(event.key - 1);
  }
});

const numberInTheAddress = () => (parseInt(location.hash.slice(1)) || 1) - 1;
byId("back").onclick = () => show(shown - 1);
byId("next").onclick = () => show(shown + 1);
byId("lesson").onchange = (event) => show(slides.indexOf(lessons[event.target.selectedIndex].firstElementChild), false);
byId("lesson").hidden = lessons.length === 1;
byId("open-glossary").onclick = () => byId("glossary").showModal();
narrow.onchange = () => drawPicture(slides[shown]);
show(numberInTheAddress(), false);
