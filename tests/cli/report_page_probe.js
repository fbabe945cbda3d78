// Appended to a report. Uses the page as a person would, and replaces it with what it saw.
addEventListener('load', () => {
  const one = selector => document.querySelector(selector);
  const names = selector => [...document.querySelectorAll(selector)].map(e => e.textContent);
  const type = (input, value) => {
    input.value = value;
    input.dispatchEvent(new Event('input'));
  };
  const seen = [`order: ${names('.scene h2').join(' | ')}`];
  seen.push(`injected: ${document.querySelectorAll('main b, main script').length}`);
  seen.push(`pictures: ${[...document.images].map(image => image.naturalWidth)}`);
  seen.push(`requests: ${performance.getEntriesByType('resource').length}`);

  type(one('.wipe input'), 25);
  seen.push(`wipe: ${getComputedStyle(one('.cover')).clipPath}`);

  one('.focus').click();
  const picture = one('.actual img');
  const box = picture.getBoundingClientRect();
  const whole = Number.isInteger(box.left - picture.parentNode.getBoundingClientRect().left);
  seen.push(`zoom: ${box.width}x${box.height} ${getComputedStyle(picture).imageRendering} ${whole}`);
  seen.push(`focus: ${one('.readout').value}`);
  picture.parentNode.dispatchEvent(
      new PointerEvent('pointermove', {clientX: box.left + 9.5 * 16, clientY: box.top + 12.5 * 16}));
  seen.push(`hover: ${one('.readout').value}`);

  type(one('#search'), 'FINE');
  seen.push(`filtered: ${names('.scene:not([hidden]) h2')}`);
  document.documentElement.textContent = `${seen.join('\n')}\n`;
});
