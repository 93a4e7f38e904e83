// Shows the page that view.py rendered, and sends it each action. data-keys lists shortcuts.

const isTextField = (element) => element.matches("textarea, input:not([type])");

function render({ model, el }) {
  el.innerHTML = `<div class="workbook-marking" tabindex="0" data-lm-suppress-shortcuts>
    <div></div><p role="status"></p></div>`;
  const root = el.firstChild;
  const [page, status] = root.children;
  const send = ({ dataset, value }) => model.send({ action: dataset.action, value });
  const showPage = () => {
    const hadFocus = root.contains(document.activeElement);
    page.innerHTML = model.get("page");
    if (hadFocus) root.focus({ preventScroll: true });
  };
  const showStatus = () => {
    status.textContent = model.get("status");
    status.classList.toggle("error", status.textContent.startsWith("NOT SAVED"));
  };
  root.oninput = ({ target }) => send(target);
  root.onclick = ({ target }) => target.closest("button") && send(target.closest("button"));
  root.onkeydown = (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || key === "Tab") return;
    event.stopPropagation();
    if (isTextField(target)) {
      if (key === "Escape" || (key === "Enter" && target.matches("input"))) root.focus();
    } else if (target === root || !["Enter", " "].includes(key) && !target.matches("select")) {
      const control = root.querySelector(`[data-keys~="${CSS.escape(key)}"]`);
      if (!control) return;
      event.preventDefault();
      if (!isTextField(control)) return send(control);
      control.focus();
      control.setSelectionRange(
        control.matches("input") ? 0 : control.value.length,
        control.value.length,
      );
    }
  };
  model.on("change:page", showPage);
  model.on("change:status", showStatus);
  model.widget_manager?.kernel?.statusChanged?.connect((_, state) => {
    if (!/restarting|dead/.test(state)) return;
    page.inert = true;
    status.textContent = "The kernel stopped. Run this cell again to go on marking.";
  });
  showPage();
  showStatus();
  requestAnimationFrame(() => root.focus({ preventScroll: true }));
}

export default { render };
