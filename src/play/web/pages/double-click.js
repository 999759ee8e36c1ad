// A click can put another control under the pointer. The second half of a double click must not press that.

const WITHIN_MS = 700;
const WITHIN_PIXELS = 30;

export function guardAgainstDoubleClicks() {
  /** @type {{x: number, y: number, time: number, control: Element | null} | undefined} */
  let first;
  const controlOf = (/** @type {unknown} */ target) => (target instanceof Element ? target.closest("button, a") : null);
  addEventListener("click", (event) => {
    const { clientX: x, clientY: y, timeStamp: time } = event;
    // A click that comes from the keyboard has no position.
    if (event.detail === 0) return;
    if (first?.control && time - first.time < WITHIN_MS && Math.hypot(x - first.x, y - first.y) < WITHIN_PIXELS) {
      const hasChanged = controlOf(document.elementFromPoint(first.x, first.y)) !== first.control;
      // The reply to the first click may not have come yet.
      if (hasChanged || first.control.matches(".main")) {
        first.time = time;
        event.preventDefault();
        // Otherwise a key would press the control that this click has focused.
        if (hasChanged) /** @type {HTMLElement} */ (document.activeElement).blur();
        return event.stopPropagation();
      }
    }
    first = { x, y, time, control: controlOf(event.target) };
  }, true);
}
