// Keeps each keystroke in this browser, which Streamlit's own fields do only until a reload.
const PREFIX = "langnghe-draft:";
const KEPT_MILLISECONDS = 7 * 86400e3;

for (const name of Object.keys(localStorage).filter((each) => each.startsWith(PREFIX))) {
  if (JSON.parse(localStorage[name]).at < Date.now() - KEPT_MILLISECONDS) delete localStorage[name];
}

// A comment that arrives above the open one has that moved or drawn anew, which drops the keyboard.
// So only a click or a key that leaves the field ends the typing.
if (window.lnTyping === undefined) {
  window.lnTyping = null;
  const follow = ({ target }) => (window.lnTyping = target.dataset?.draft ? target : null);
  for (const kind of ["pointerdown", "focusin"]) document.addEventListener(kind, follow, true);
  setInterval(() => {
    if (!window.lnTyping || document.activeElement !== document.body) return;
    const { dataset, selectionStart, selectionEnd } = window.lnTyping;
    for (const field of document.querySelectorAll("textarea[data-draft]")) {
      if (field.dataset.draft !== dataset.draft) continue;
      field.value = JSON.parse(localStorage[dataset.draft] ?? "null")?.text ?? field.value;
      field.focus();
      field.setSelectionRange(selectionStart, selectionEnd);
    }
  }, 50);
}

// The card that was open shrinks a moment later, which would pull this one's text off the screen.
function keepInView(card) {
  if (!card) return;
  const list = new ResizeObserver(() => card.scrollIntoView({ block: "nearest" }));
  for (const each of document.querySelectorAll("[class*=st-key-card-]")) list.observe(each);
  for (const kind of ["wheel", "pointerdown", "keydown"])
    document.addEventListener(kind, () => list.disconnect(), { once: true, passive: true });
}

export default function ({ parentElement, data, setTriggerValue }) {
  const [field, button] = parentElement.querySelectorAll("textarea, button");
  const name = PREFIX + data.draft;
  const draft = () => JSON.parse(localStorage[name] ?? "null");
  // The server does once what it is sent twice with the same key.
  const keep = () => {
    const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
    localStorage[name] = JSON.stringify({ text: field.value, key, at: Date.now() });
  };
  const isNew = !field.oninput;

  if (draft() && draft().key === data.saved) delete localStorage[name];
  const text = draft()?.text || data.text;
  if (isNew || (!draft() && field.value !== text)) field.value = text;
  Object.assign(field, { ariaLabel: data.label, placeholder: data.label });
  button.textContent = data.button;
  field.dataset.draft = name;
  field.oninput = keep;
  field.onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) button.click();
  };

  if (!data.copied) {
    button.onclick = (event) => {
      if (event.detail > 1 || !(field.value.trim() || data.optional)) return;
      if (draft()?.text !== field.value) keep();
      setTriggerValue("sent", draft());
    };
    return;
  }

  if (data.shortcut) button.dataset.shortcut = data.shortcut;
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(field.value);
    } catch {
      field.select(); // There is no `clipboard` without HTTPS.
      if (!document.execCommand("copy")) return;
    }
    window.lnTyping = null;
    field.blur(); // So that the next key is a shortcut again.
    button.textContent = data.copied;
    setTimeout(() => (button.textContent = data.button), 2000);
  };
  const onKey = (event) => {
    const isTyping = event.target.closest?.("input:not([type=checkbox]), textarea");
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey);
    if (event.key === data.shortcut && isPlain && !isTyping) button.click();
  };
  document.removeEventListener("keydown", field.onShortcut);
  document.addEventListener("keydown", (field.onShortcut = onKey));
  if (isNew) keepInView(field.closest("[class*=st-key-card-]"));
  return () => document.removeEventListener("keydown", onKey);
}
