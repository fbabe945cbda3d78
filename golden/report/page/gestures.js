// What the pointer, fingers and keys do to a viewer.

const ARROWS = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]};

// The middle of one pointer or two, and the distance between them.
function grip(pointers) {
  const [a, b = a] = pointers.values();
  return {clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2,
          spread: Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY)};
}

function listenToPane(viewer, pane) {
  const pointAt = ({clientX, clientY}) => {
    const box = pane.getBoundingClientRect();
    return [(clientX - box.left - viewer.left) / viewer.scale,
            (clientY - box.top - viewer.top) / viewer.scale];
  };
  const read = event => viewer.mark(...pointAt(event).map(Math.floor));

  const pointers = new Map();
  pane.onpointerdown = event => {
    if (event.button !== 0) return;
    read(event);
    pointers.set(event.pointerId, event);
    pane.setPointerCapture(event.pointerId);
  };
  pane.onlostpointercapture = event => pointers.delete(event.pointerId);
  pane.onpointermove = event => {
    if (!pointers.has(event.pointerId)) return read(event);
    // One finger is for scrolling the page, until there is something to pan to.
    if (event.pointerType === 'touch' && pointers.size === 1 && viewer.fitted) return;
    const before = grip(pointers);
    const after = grip(pointers.set(event.pointerId, event));
    viewer.pan(before.clientX - after.clientX, before.clientY - after.clientY);
    if (before.spread > 0) viewer.zoomBy(after.spread / before.spread, pointAt(after));
  };
  pane.ondblclick = event => viewer.step(event.shiftKey ? -3 : 3, pointAt(event));

  // A trackpad's pinch comes as many small turns of the wheel, with Ctrl.
  pane.addEventListener('wheel', event => {
    if (!event.ctrlKey && !event.metaKey) return;  // the page still scrolls
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 16);
    viewer.zoomBy(Math.exp(-clamp(pixels, -30, 30) / 100), pointAt(event));
  }, {passive: false});

  Object.assign(pane, {tabIndex: 0, role: 'application', ariaLabel: 'Picture; arrow keys read pixels'});
  pane.onkeydown = event => {
    if (event.ctrlKey && !event.altKey || event.metaKey) return;
    const arrow = !event.altKey && ARROWS[event.key];
    const anchor = viewer.marked?.map(coordinate => coordinate + 0.5);
    if (arrow && event.shiftKey) viewer.pan(...arrow.map(sign => sign * pane.clientHeight / 4));
    else if (arrow) viewer.moveMark(...arrow);
    else if (event.key === '+' || event.key === '=') viewer.step(1, anchor);
    else if (event.key === '-') viewer.step(-1, anchor);
    else if (event.key === '0') viewer.fit();
    else if (event.key === ']') viewer.stepRegion(1);
    else if (event.key === '[') viewer.stepRegion(-1);
    else return;
    event.preventDefault();
  };
}

function listenToWipe(wipe) {
  const slider = wipe.querySelector('input'), line = wipe.querySelector('.line');
  slider.oninput = () => setVariables(wipe, {wipe: `${slider.value}%`});
  line.onpointerdown = event => {
    event.stopPropagation();  // or the pane would pan
    line.setPointerCapture(event.pointerId);
  };
  line.onpointermove = event => {
    if (!line.hasPointerCapture(event.pointerId)) return;
    const box = line.parentNode.getBoundingClientRect();
    slider.value = 100 * (event.clientX - box.left) / box.width;
    slider.oninput();
  };
}
