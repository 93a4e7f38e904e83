// The player: it shows frames that Python drew, in a notebook and in the web edition.
// It computes no statistics and draws no marks. protocol.py describes `spec` and a frame.
//
// A state is { indices, seed, points }: a stop's index for each control, and the points that a
// student placed. All positions are fractions of a panel, or of its axes for points.

const MAX_CACHED_FRAMES = 64;
const MAX_PREFETCH_DISTANCE = 16;
const MAX_PIPELINED_DISTANCE = 3;
const IDLE_DELAY_MS = 300;
const SLOW_REPLY_MS = 1500;
const PLAY_INTERVAL_MS = 450;
const CLICK_TOLERANCE_PX = 4;
const KEY_STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };
const KEY_STEP_SIZE = 0.02;

const getKey = (state) => JSON.stringify([state.indices, state.seed, state.points]);
const clamp = (value) => Math.min(Math.max(value, 0), 1);

function createElement(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

function createButton(textContent, onclick, properties) {
  return createElement("button", { type: "button", textContent, onclick, ...properties });
}

function findNearestIndex(values, target) {
  const distances = values.map((value) => Math.abs(value - target));
  return distances.indexOf(Math.min(...distances));
}

/** Return the index of the stop nearest to typed text, or -1 if it is neither a stop nor a number. */
function parseStop(control, text) {
  const normalize = (label) => label.toLowerCase().replaceAll("−", "-").replaceAll(/\s/g, "");
  const typed = normalize(text);
  const exact = control.labels.map(normalize).indexOf(typed);
  if (exact >= 0 || !control.values) return exact;
  const hasThousands = /^[1-9]\d{0,2}(,\d{3})+$/.test(typed);
  const value = Number(typed.replaceAll(",", hasThousands ? "" : ".") || NaN);
  return Number.isFinite(value) ? findNearestIndex(control.values, value) : -1;
}

/** Call onMove for each pointer position until release, then onEnd(whether the pointer moved). */
function trackDrag(element, start, onMove, onEnd) {
  let hasMoved = false;
  element.setPointerCapture(start.pointerId);
  element.onpointermove = (event) => {
    const distance = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY);
    hasMoved ||= distance > CLICK_TOLERANCE_PX;
    if (hasMoved) onMove(event);
  };
  element.onpointerup = element.onpointercancel = (event) => {
    element.onpointermove = element.onpointerup = element.onpointercancel = null;
    onEnd?.(hasMoved || event.type === "pointercancel");
  };
}

function locatePointer(element, event) {
  const box = element.getBoundingClientRect();
  return [(event.clientX - box.left) / box.width, (box.bottom - event.clientY) / box.height];
}

function setPosition(element, x, y) {
  element.style.left = `${100 * x}%`;
  element.style.bottom = `${100 * y}%`;
}

/** One panel: its part of the frame's image, with the drag handles and editable points over it. */
class PanelView {
  constructor(player) {
    this.player = player;
    this.canvas = createElement("canvas", { role: "img" });
    this.axes = createElement("div", { className: "axes" });
    this.element = createElement("div", { className: "panel" }, this.canvas, this.axes);
    this.axes.onclick = (event) => {
      if (this.panel.has_points && event.target === this.axes) {
        player.addPoint(locatePointer(this.axes, event));
      }
    };
  }

  draw(frame, panel) {
    this.panel = panel;
    const [left, top, width, height] = panel.crop;
    if (this.canvas.width !== width) this.canvas.width = width;
    if (this.canvas.height !== height) this.canvas.height = height;
    this.canvas.getContext("2d", { alpha: false }).drawImage(
      frame.images[panel.image],
      -left,
      -top,
    );
    this.canvas.ariaLabel = `${panel.summary} ${frame.readout}`;
    const [x, y, axesWidth, axesHeight] = panel.axes;
    setPosition(this.axes, x, y);
    Object.assign(this.axes.style, {
      width: `${100 * axesWidth}%`,
      height: `${100 * axesHeight}%`,
    });
    this.axes.classList.toggle("editable", panel.has_points);
  }

  /** Reuse the elements, as replacing one would end its drag. */
  placeMarkers({ indices, points }) {
    const { handles, has_points } = this.panel;
    const getPosition = ({ control, positions }) => positions[indices[control] ?? 0];
    const positions = has_points ? points : handles.map((handle) => handle.map(getPosition));
    while (this.axes.children.length > positions.length) this.axes.lastChild.remove();
    for (const [index, [x, y]] of positions.entries()) {
      if (!this.axes.children[index]) {
        this.axes.append(has_points ? this.createPoint(index) : this.createHandle(index));
      }
      setPosition(this.axes.children[index], clamp(x), clamp(y));
    }
  }

  createHandle(index) {
    const element = createElement("div", { className: "handle", title: "Drag" });
    const move = (event) => {
      const pointer = locatePointer(this.axes, event);
      const indices = [...this.player.state.indices];
      for (const [axis, { control, positions }] of this.panel.handles[index].entries()) {
        if (control !== null) indices[control] = findNearestIndex(positions, pointer[axis]);
      }
      this.player.update({ indices });
    };
    element.onpointerdown = (event) => trackDrag(element, event, move);
    return element;
  }

  createPoint(index) {
    const ariaLabel = `Point ${index + 1}. The arrow keys move it, and Delete removes it.`;
    const element = createButton("", null, { className: "point", ariaLabel });
    const getPoints = () => this.player.state.points;
    const remove = () => this.player.update({ points: getPoints().toSpliced(index, 1) });
    const move = (position) => {
      const point = [...position.map(clamp), getPoints()[index][2]];
      this.player.update({ points: getPoints().with(index, point) });
    };
    element.onpointerdown = (start) => {
      const onMove = (event) => move(locatePointer(this.axes, event));
      trackDrag(element, start, onMove, (hasMoved) => hasMoved || remove());
    };
    element.onkeydown = (event) => {
      const step = KEY_STEPS[event.key];
      if (step) move(step.map((sign, axis) => getPoints()[index][axis] + sign * KEY_STEP_SIZE));
      else if (event.key === "Delete" || event.key === "Backspace") remove();
      else return;
      event.preventDefault();
    };
    return element;
  }
}

/**
 * source.load(state, options) resolves to a frame, or to null if it declines a prefetch.
 * source.save and source.recordChoice are optional. One that lacks some states also has
 * source.has(state) and source.findNearest(target, previous).
 */
class Player {
  cache = new Map(); // by key, least recently used first
  pendingKeys = new Set();
  panels = [];
  rows = [];
  activeControl = 0;

  constructor(root, spec, source, state = spec.start) {
    Object.assign(this, { root, spec, source, state });
    this.figure = createElement("div", { className: "figure" });
    this.readout = createElement("p", { role: "status" });
    this.feedback = createElement("p", { className: "feedback", ariaLive: "polite" });
    this.alert = createElement("p", { role: "alert" });
    this.explanation = createElement("p", { className: "explanation", ariaLive: "polite" });
    const controls = spec.controls.map((control, index) => this.createControl(control, index));
    const toolbar = createElement("div", { className: "toolbar" }, ...this.createButtons());
    const parts = [createElement("div", { className: "controls" }, ...controls), toolbar];
    parts.push(this.figure, this.readout, this.feedback);
    this.body = createElement("fieldset", {}, ...parts);
    root.className = "workbook-explorer";
    root.replaceChildren(this.alert, this.explanation, this.body);
    if (spec.question) this.createGate(spec.question);
    root.onpointerup = () => this.restartIdleTimer();
    this.observers = [
      new IntersectionObserver((entries) => this.setVisible(entries.at(-1).isIntersecting)),
      new ResizeObserver(() => this.restartIdleTimer()),
    ];
    for (const observer of this.observers) observer.observe(root);
    this.showValues(state);
  }

  createControl({ kind, label, labels, is_playable }, index) {
    const row = createElement("div", { className: "control" }, createElement("span", {}, label));
    const select = (stop) => {
      this.activeControl = index;
      this.update({ indices: this.state.indices.with(index, stop) });
    };
    const oninput = (event) => select(Number(event.target.value));
    if (kind === "choice") {
      const options = labels.map((text, stop) => new Option(text, stop));
      this.rows.push({ input: createElement("select", { ariaLabel: label, oninput }, ...options) });
      row.append(this.rows[index].input);
      return row;
    }
    const range = { type: "range", max: labels.length - 1, ariaLabel: label, oninput };
    const input = createElement("input", range);
    const field = createElement("input", { className: "value", ariaLabel: `Type ${label}` });
    field.style.width = `${Math.max(4, ...labels.map((text) => text.length)) + 1.5}ch`;
    field.onfocus = () => field.select();
    field.onchange = () => {
      const stop = parseStop(this.spec.controls[index], field.value);
      field.value = labels[this.displayedState.indices[index]];
      if (stop >= 0) select(stop);
    };
    this.rows.push({ input, field });
    row.append(input, field);
    if (is_playable) {
      const play = createButton("▶︎", () => this.togglePlay(index), { ariaLabel: `Play ${label}` });
      row.append(this.rows[index].play = play);
    }
    return row;
  }

  *createButtons() {
    const { presets, sample_count, start, points } = this.spec;
    if (presets.length) yield createElement("span", {}, "Try this:");
    for (const [index, { state, title }] of presets.entries()) {
      const properties = { className: "preset", title, ariaLabel: `Step ${index + 1}: ${title}` };
      yield createButton(index + 1, () => this.update(state), properties);
    }
    if (points?.classes.length > 1) {
      const options = points.classes.map((name) => new Option(`Add to ${name}`));
      yield this.classSelect = createElement("select", { ariaLabel: "Class to add" }, ...options);
    }
    if (points) {
      yield createButton("Add a point", () => this.addPoint([0.5, 0.5]));
      yield createButton("Clear", () => this.update({ points: [] }));
    }
    if (start.seed !== null) {
      const getNextSeed = () => (this.state.seed + 1) % (sample_count ?? Infinity);
      yield createButton("New sample", () => this.update({ seed: getNextSeed() }));
    }
    yield createButton("Reset", () => this.update(start));
    if (this.source.save) yield createButton("Save picture", () => this.source.save(this.state));
    if (document.fullscreenEnabled) {
      const toggle = () =>
        document.fullscreenElement ? document.exitFullscreen() : this.root.requestFullscreen();
      yield createButton("Full screen", toggle);
    }
  }

  createGate({ text, choices }) {
    const label = createElement("p", {}, createElement("b", {}, "Predict first. "), text);
    this.gate = createElement("div", { className: "gate", role: "group", ariaLabel: text }, label);
    for (const [index, choice] of [...choices.map(([choice]) => choice), "Skip"].entries()) {
      this.gate.append(createButton(choice, () => {
        this.openGate(index);
        this.source.recordChoice?.(index);
        this.rows[0]?.input.focus({ preventScroll: true });
      }));
    }
    this.body.hidden = true;
    this.body.before(this.gate);
  }

  openGate(index) {
    const { text, choices } = this.spec.question;
    const [choice, explanation] = choices[index] ?? [];
    const answer = choice ? [` You chose “${choice}”. `, createElement("b", {}, explanation)] : [];
    this.explanation.replaceChildren(text, ...answer);
    this.gate.remove();
    this.body.hidden = false;
    this.requestFrames();
  }

  addPoint(position) {
    const { max_count } = this.spec.points;
    if (this.state.points.length >= max_count) {
      this.alert.textContent = `The limit is ${max_count} points.`;
      return;
    }
    const point = [...position.map(clamp), this.classSelect?.selectedIndex ?? 0];
    this.update({ points: [...this.state.points, point] });
  }

  togglePlay(index) {
    const wasPlaying = this.playingControl === index;
    this.stopPlaying();
    if (wasPlaying) return;
    const lastStop = this.spec.controls[index].labels.length - 1;
    const advance = () => {
      if (this.displayedKey !== getKey(this.state)) return; // skip no frame
      const stop = (this.state.indices[index] + 1) % (lastStop + 1);
      this.setState({ ...this.state, indices: this.state.indices.with(index, stop) });
      if (stop === lastStop) this.stopPlaying();
    };
    this.playingControl = this.activeControl = index;
    this.playTimer = setInterval(advance, PLAY_INTERVAL_MS);
    Object.assign(this.rows[index].play, { textContent: "■", ariaPressed: "true" });
    advance();
  }

  stopPlaying() {
    clearInterval(this.playTimer);
    const button = this.rows[this.playingControl]?.play;
    if (button) Object.assign(button, { textContent: "▶︎", ariaPressed: "false" });
    this.playingControl = null;
  }

  update(changes) {
    this.stopPlaying();
    const state = { ...this.state, ...changes };
    const isChange = getKey(state) !== getKey(this.state) || this.frame?.is_transient;
    if (!this.isClosed && isChange) this.setState(state);
  }

  setState(target) {
    const state = this.canLoad(target) ? target : this.source.findNearest(target, this.state);
    const isSubstitute = String(state.indices) !== String(target.indices);
    this.notice = isSubstitute ? "This page lacks that combination, so it shows the nearest." : "";
    if (this.frame?.is_transient) this.displayedKey = null;
    this.state = state;
    const frame = this.cache.get(getKey(state));
    if (frame) {
      this.display(state, this.store(getKey(state), frame));
    } else {
      this.showPositions();
      this.root.ariaBusy = "true";
    }
    this.requestFrames();
  }

  canLoad(state) {
    return this.source.has?.(state) ?? true;
  }

  showPositions() {
    for (const [index, { input }] of this.rows.entries()) input.value = this.state.indices[index];
    for (const panel of this.panels) panel.placeMarkers(this.state);
  }

  showValues(state) {
    this.displayedState = state;
    for (const [index, { input, field }] of this.rows.entries()) {
      const text = this.spec.controls[index].labels[state.indices[index]];
      if (field && input.ariaValueText !== text) field.value = input.ariaValueText = text;
    }
    this.showPositions();
  }

  /** The picture, the values and the readout change together. */
  display(state, frame) {
    this.displayedKey = getKey(state);
    this.frame = frame;
    while (this.panels.length > frame.panels.length) this.panels.pop().element.remove();
    for (const [index, panel] of frame.panels.entries()) {
      if (!this.panels[index]) {
        this.figure.append((this.panels[index] = new PanelView(this)).element);
      }
      this.panels[index].draw(frame, panel);
    }
    if (frame.panels.length) {
      const [, , width, height] = frame.panels[0].crop;
      this.figure.style.setProperty("--aspect", width / height);
      this.figure.style.setProperty("--rows", Math.ceil(frame.panels.length / 2));
    }
    this.figure.dataset.panels = frame.panels.length;
    this.readout.textContent = frame.readout;
    this.feedback.textContent = frame.feedback ?? this.notice ?? "";
    if (!this.isClosed) this.alert.textContent = "";
    this.showValues(state);
    this.root.ariaBusy = String(this.displayedKey !== getKey(this.state));
    if (!frame.is_sharp) this.restartIdleTimer();
  }

  store(key, frame) {
    this.cache.delete(key);
    if (!frame.is_transient) this.cache.set(key, frame);
    if (this.cache.size > MAX_CACHED_FRAMES) this.cache.delete(this.cache.keys().next().value);
    return frame;
  }

  /** One step on each slider, then outwards along the one last moved. */
  *listNeighbours() {
    const { indices } = this.state;
    const moves = [this.activeControl, ...indices.keys()].map((control) => [control, 1]);
    for (let distance = 2; distance <= MAX_PREFETCH_DISTANCE; distance++) {
      moves.push([this.activeControl, distance]);
    }
    for (const [control, distance] of moves) {
      const { kind, labels } = this.spec.controls[control] ?? {};
      for (const stop of [indices[control] + distance, indices[control] - distance]) {
        if (kind === "slider" && stop in labels) {
          yield [{ ...this.state, indices: indices.with(control, stop) }, distance];
        }
      }
    }
  }

  /** Request the current state if it is missing, and otherwise, unless in a drag, its neighbours. */
  requestFrames() {
    if (this.isClosed || !this.isVisible) return;
    if (this.displayedKey !== getKey(this.state)) {
      if (!this.isLoading && !this.pendingKeys.has(getKey(this.state))) this.loadCurrent();
    } else if (!this.isPaused && !this.body.hidden && !this.body.matches(":active")) {
      for (const [state, distance] of this.listNeighbours()) {
        // A second request hides a network's latency, but a move has to wait behind it.
        if (this.pendingKeys.size >= (distance <= MAX_PIPELINED_DISTANCE ? 2 : 1)) break;
        const key = getKey(state);
        const isMissing = !this.cache.has(key) && !this.pendingKeys.has(key);
        if (isMissing && this.canLoad(state)) this.prefetch(state);
      }
    }
  }

  load(state, purpose) {
    const width = this.panels[0]?.canvas.clientWidth * devicePixelRatio || 0;
    return this.source.load(state, { purpose, width, is_narrow: Boolean(this.isNarrow) });
  }

  async loadCurrent() {
    const state = this.state;
    const reportDelay = () => this.isClosed || (this.alert.textContent = this.source.waitingText);
    const timer = setTimeout(reportDelay, SLOW_REPLY_MS);
    this.isLoading = true;
    const frame = await this.load(state, "move");
    this.isLoading = false;
    clearTimeout(timer);
    if (this.isClosed) return;
    this.store(getKey(state), frame);
    // During a drag, a frame that the pointer has passed is still newer than the one displayed.
    if (this.displayedKey !== getKey(this.state)) this.display(state, frame);
    this.requestFrames();
  }

  async prefetch(state) {
    const key = getKey(state);
    this.pendingKeys.add(key);
    const frame = await this.load(state, "prefetch");
    this.pendingKeys.delete(key);
    if (this.isClosed) return;
    if (!frame || frame.is_transient) this.isPaused = true;
    else if (this.isVisible) this.store(key, frame);
    if (frame && key === getKey(this.state)) this.display(state, frame);
    this.requestFrames();
  }

  resume() {
    this.isPaused = false;
    this.requestFrames();
  }

  restartIdleTimer() {
    clearTimeout(this.idleTimer);
    this.idleTimer = setTimeout(() => this.loadSharpFrame(), IDLE_DELAY_MS);
  }

  async loadSharpFrame() {
    const { state, frame: current } = this;
    if (this.isClosed || !current || this.displayedKey !== getKey(state)) return;
    const isNarrow = getComputedStyle(this.figure).getPropertyValue("--narrow") === "1";
    const hasNewLayout = this.root.clientWidth > 0 && isNarrow !== Boolean(this.isNarrow);
    if (hasNewLayout) {
      this.isNarrow = isNarrow;
      this.cache.clear();
    }
    const hasEnoughPixels = this.panels.every(({ canvas }) =>
      canvas.width >= canvas.clientWidth * devicePixelRatio
    );
    if (!current.is_sharp || hasNewLayout || !hasEnoughPixels) {
      const frame = await this.load(state, "idle");
      if (!this.isClosed && state === this.state) this.display(state, frame);
    }
    this.requestFrames();
  }

  setVisible(isVisible) {
    this.isVisible = isVisible;
    if (!isVisible) {
      this.cache.clear();
      this.stopPlaying();
    }
    this.resume();
  }

  /** Disable the controls, return them to the values of the picture, and say why. */
  close(reason = "") {
    this.isClosed = this.body.disabled = true;
    this.alert.textContent = reason;
    this.root.ariaBusy = "false";
    this.stopPlaying();
    this.cache.clear();
    this.showValues(this.state = this.displayedState);
    for (const observer of this.observers) observer.disconnect();
  }
}

/** Frames come from the kernel, in custom messages that never enter the saved widget state. */
async function render({ model, el, signal }) {
  const resolvers = new Map();
  const decodeFrame = async (frame, data) => {
    const images = data ? [await createImageBitmap(new Blob([data]))] : [];
    return frame && { ...frame, images };
  };
  const request = (content) =>
    new Promise((resolve) => {
      const id = Math.random(); // every view of the model gets every reply
      resolvers.set(id, resolve);
      model.send({ id, ...content });
    });
  const source = {
    waitingText: "Waiting for Python. If no cell is running, run this cell again.",
    load: (state, options) => request({ state, ...options }).then((reply) => decodeFrame(...reply)),
    recordChoice(index) {
      model.set("choice", index);
      model.save_changes();
    },
    async save(state) {
      const [{ file_name }, data] = await request({ state, purpose: "save" });
      const href = URL.createObjectURL(new Blob([data]));
      createElement("a", { href, download: file_name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    },
  };
  const spec = model.get("spec");
  const root = el.appendChild(createElement("div"));
  const player = new Player(root, spec, source, model.get("idle_state"));
  if (spec.question && model.get("choice") !== null) player.openGate(model.get("choice"));
  model.on("msg:custom", ({ id, content, is_idle }, buffers) => {
    if (is_idle) setTimeout(() => player.resume(), IDLE_DELAY_MS);
    resolvers.get(id)?.([content, buffers[0]]);
    resolvers.delete(id);
  });
  // Otherwise Jupyter treats the arrow keys as cell commands. Notebook 7 does so while capturing.
  const suppressShortcuts = ({ target, ctrlKey, metaKey }) =>
    root.contains(target) &&
    target.toggleAttribute("data-lm-suppress-shortcuts", !ctrlKey && !metaKey);
  addEventListener("keydown", suppressShortcuts, { capture: true, signal });
  root.onkeydown = (event) => event.ctrlKey || event.metaKey || event.stopPropagation();
  const close = () =>
    player.close(
      "The kernel stopped, so this is a still picture. To move it: Run ▸ Run All Cells.",
    );
  const kernel = model.widget_manager?.kernel;
  const checkStatus = (_, status) => /restarting|dead/.test(status) && close();
  kernel?.statusChanged?.connect(checkStatus);
  kernel?.disposed?.connect(close);
  signal.addEventListener("abort", () => {
    kernel?.statusChanged?.disconnect(checkStatus);
    kernel?.disposed?.disconnect(close);
    player.close();
  });
  // The first frame is part of the model, so that it shows while the kernel runs later cells.
  if (getKey(player.state) === getKey(spec.start)) {
    player.isLoading = true;
    const frame = await decodeFrame(model.get("first_frame"), model.get("first_image"));
    player.isLoading = false;
    player.display(spec.start, frame);
    player.restartIdleTimer();
  }
}

/** Return the state nearest to `target` among those that keep what has just changed. */
function findNearestState(states, target, previous) {
  const measure = ({ indices, seed, points }) => {
    const weigh = (difference, hasChanged) => Math.abs(difference) * (hasChanged ? 1000 : 1);
    const seedDistance = seed === target.seed ? 0 : target.seed === previous.seed ? 0.5 : 1000;
    const pointDistance = String(points) === String(target.points) ? 0 : Infinity;
    return indices.reduce(
      (sum, index, i) =>
        sum + weigh(index - target.indices[i], target.indices[i] !== previous.indices[i]),
      seedDistance + pointDistance,
    );
  };
  return states[findNearestIndex(states.map(measure), 0)];
}

/** Frames come from files, which a script lists. It loads when the explorer is first in view. */
function startWebPlayer(root) {
  const { spec, index_file } = JSON.parse(root.querySelector("script").textContent);
  let frames = null;
  const loadIndex = () =>
    new Promise((resolve, onerror) => {
      const onload = () => {
        const { content } = script;
        frames = new Map(content.frames.map((frame) => [getKey(frame.state), frame]));
        resolve(content.panels);
      };
      const script = createElement("script", { src: `frames/${index_file}`, onload, onerror });
      document.head.append(script);
    });
  const loadImage = async (file) => {
    const image = createElement("img", { src: `frames/${file}` });
    await image.decode();
    return image;
  };
  let panelsLoaded = null;
  const source = {
    waitingText: "Waiting for the picture to load.",
    has: (state) => !frames || frames.has(getKey(state)),
    findNearest: (target, previous) =>
      findNearestState([...frames.values()].map((frame) => frame.state), target, previous),
    async load(state) {
      try {
        const panels = await (panelsLoaded ??= loadIndex());
        const frame = frames.get(getKey(state));
        const images = await Promise.all(frame.files.map(loadImage));
        return { ...frame, images, panels: frame.panels.map((i) => panels[i]), is_sharp: true };
      } catch {
        if (!frames) panelsLoaded = null;
        const readout = "That picture did not load. Check your connection, and press Reset.";
        return { panels: [], readout, is_sharp: true, is_transient: true };
      }
    },
  };
  const still = root.querySelector(".figure");
  const player = new Player(root, spec, source);
  player.figure.replaceWith(player.figure = still); // it reserves the space until a frame loads
}

for (const root of document.querySelectorAll(".workbook-explorer[data-web]")) startWebPlayer(root);

export default { render };
