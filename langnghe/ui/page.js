// What Streamlit has no setting for. frame.py runs this with `language`, `cookie` and `words`.
document.documentElement.lang = language;
document.cookie = `${cookie}=${language}; max-age=34560000; path=/; samesite=lax`;
const isFirstRun = !window.streamlitWords;
window.streamlitWords = Object.entries(words);

// Only where the words are Streamlit's own, so that a customer's are never changed.
const ITS_OWN = `[role=listbox][data-empty], [data-key=__creatable__], [data-testid=stMainMenuPopover],
  [data-testid=stConnectionStatus], [data-testid^=stTooltip][data-testid$=Content],
  [data-testid=stDataFrameColumnMenu], [data-testid=stFileUploaderDropzoneInstructions],
  [data-testid=stFileUploaderDropzone] button, [role=dialog]:not(:has([data-testid=stVerticalBlock]))`;

function translate() {
  for (const part of document.querySelectorAll(ITS_OWN)) {
    const texts = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const text = texts.currentNode, english = text.data === text.ours ? text.english : text.data;
      for (const [pattern, ours] of window.streamlitWords) {
        const whole = new RegExp(`^${pattern}$`, "s");
        if (whole.test(english)) {
          Object.assign(text, { english, ours: english.replace(whole, ours) });
          if (text.data !== text.ours) text.data = text.ours;
        }
      }
    }
  }
}

translate();
if (isFirstRun) {
  new MutationObserver(translate).observe(document.body, { subtree: true, childList: true, characterData: true });

  // Plotly selects what was last hovered over, which at a touch is the point before. Kept from
  // the touch, it gets the mouse's move and click that the browser makes of a tap.
  document.addEventListener("touchstart", (event) => {
    if (event.target.closest(".js-plotly-plot")) event.stopPropagation();
  }, { capture: true, passive: true });

  // The second half of a double click would hit whatever the first had put under the pointer.
  document.addEventListener("click", (event) => {
    if (event.detail > 1 && event.target.closest(".stButton, .stFormSubmitButton, .stButtonGroup"))
      event.stopPropagation();
  }, true);

  // On a phone, the sidebar would stay over the page that its link has opened.
  document.addEventListener("click", (event) => {
    if (event.target.closest(".st-key-menu-aside a") && matchMedia("(max-width: 768px)").matches)
      document.querySelector("[data-testid=stSidebarCollapseButton] button")?.click();
  });
}
