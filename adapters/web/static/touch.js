// Taps and drags on cards.

const TAP_PIXELS = 10; // A press that moves further is a drag.

/** @typedef {{ onto: string, drop(target: HTMLElement): void }} Dragging `onto` is a selector. */

/**
 * The props of a card's button. A finger's tap counts as it lifts, which is a frame sooner than its click.
 * @param {() => void} tap @param {Dragging} [dragging]
 */
export function touchable(tap, dragging) {
  return {
    type: "button",
    onclick: tap,
    onpointerdown: (/** @type {PointerEvent} */ event) => void (event.button === 0 && follow(event, tap, dragging)),
    ontouchend: prevent, // So no click follows.
    // Or Chrome takes a quick drag for a fling, and the next tap only stops that.
    ontouchmove: prevent,
  };
}

/** @param {Event} event */
const prevent = (event) => event.preventDefault();

/** @param {PointerEvent} down @param {() => void} tap @param {Dragging} [dragging] */
function follow(down, tap, dragging) {
  const element = /** @type {HTMLElement} */ (down.currentTarget);
  const over = new AbortController();
  let hasMoved = false;

  /** @param {PointerEvent} event */
  function move(event) {
    const [x, y] = [event.clientX - down.clientX, event.clientY - down.clientY];
    hasMoved ||= Math.hypot(x, y) > TAP_PIXELS;
    if (!(hasMoved && dragging)) return;
    element.classList.add("dragged");
    element.style.translate = `${x}px ${y}px`;
  }

  /** @param {PointerEvent} event */
  function lift(event) {
    const isLifted = event.type === "pointerup";
    over.abort();
    if (!hasMoved && isLifted && event.pointerType === "touch") tap();
    if (!(hasMoved && dragging)) return;
    const under = document.elementsFromPoint(event.clientX, event.clientY).filter((each) => !element.contains(each));
    const target = under.map((each) => each.closest(dragging.onto)).find(Boolean);
    element.classList.remove("dragged");
    element.style.translate = "";
    const swallow = (/** @type {Event} */ click) => click.stopPropagation(); // A mouse's click follows its drag.
    if (event.pointerType !== "touch")
      addEventListener("click", swallow, { capture: true, once: true, signal: AbortSignal.timeout(0) });
    if (isLifted && target instanceof HTMLElement) dragging.drop(target);
  }

  for (const [type, handle] of /** @type {const} */ ([
    ["pointermove", move],
    ["pointerup", lift],
    ["pointercancel", lift],
  ])) {
    addEventListener(type, (event) => event.pointerId === down.pointerId && handle(event), { signal: over.signal });
  }
}
