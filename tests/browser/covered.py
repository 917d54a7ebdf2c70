"""Finds the controls that a finger or a mouse cannot reach: those under something else, and those off the screen."""

# A phone and a desktop, each upright and sideways. The race has a layout of its own for each.
SCREENS = (360, 640), (667, 375), (768, 1024), (1280, 720)

FIND = """async () => {
  // A page that lays itself out by script does so in the frame after a resize.
  for (let frames = 0; frames < 2; frames++) await new Promise(requestAnimationFrame);
  const describe = (element) => [element.localName, ...element.classList].join(".");
  const isOffered = (control) => {
    const { pointerEvents, clipPath } = getComputedStyle(control);
    if (!control.checkVisibility({ visibilityProperty: true }) || control.offsetWidth <= 1) return false;
    return clipPath === "none" && pointerEvents !== "none" && !control.matches(":disabled, [inert], [inert] *");
  };
  const obstacle = (control) => {
    const own = [control, ...(control.labels ?? [])];
    const { x, y, width, height } = control.getClientRects()[0];
    for (const [across, down] of [[0.5, 0.5], [0.2, 0.5], [0.8, 0.5], [0.5, 0.2], [0.5, 0.8]]) {
      const hit = document.elementFromPoint(x + across * width, y + down * height);
      if (!hit) return "off the screen";
      if (!own.some((part) => part.contains(hit))) return `under ${describe(hit)}`;
    }
  };
  const scrolls = [...document.querySelectorAll("*")].map((it) => [it, it.scrollLeft, it.scrollTop]);
  const front = [...document.querySelectorAll(":modal")].at(-1) ?? document.body;
  const controls = front.querySelectorAll("a[href], button, input, select, summary, textarea, [role=slider]");
  const found = [...controls].filter(isOffered).filter(obstacle).flatMap((control) => {
    control.scrollIntoView({ behavior: "instant", block: "center", inline: "center" });
    const where = obstacle(control);
    return where ? `${describe(control)} "${control.ariaLabel || control.textContent}" is ${where}` : [];
  });
  for (const [element, left, top] of scrolls) element.scrollTo({ left, top, behavior: "instant" });
  return found;
}"""


async def covered(page):
    """Tries what the page shows now, or its open dialog, on each of SCREENS. The page is left as it was."""
    before, found = page.viewport_size, []
    own = before["width"], before["height"]
    # The page's own size comes last, which saves laying it out once more.
    for width, height in sorted(SCREENS, key=lambda screen: screen == own):
        await page.set_viewport_size({"width": width, "height": height})
        found += [f"{width}x{height}: {each}" for each in await page.evaluate(FIND)]
    if own not in SCREENS:
        await page.set_viewport_size(before)
        await page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return found
