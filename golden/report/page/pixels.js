// The bytes of a picture. A canvas premultiplies, which would change a translucent pixel's colour,
// so the PNG is decoded here. The report's own are 8-bit RGBA, and not interlaced.

function paeth(left, above, corner) {
  const a = Math.abs(above - corner);
  const b = Math.abs(left - corner);
  const c = Math.abs(left + above - 2 * corner);
  return a <= b && a <= c ? left : b <= c ? above : corner;
}

// By a row's filter type.
const PREDICTORS = [() => 0, left => left, (left, above) => above,
                    (left, above) => (left + above) >> 1, paeth];

function unfilter(rows, stride) {
  for (let start = 0; start < rows.length; start += stride) {
    const predict = PREDICTORS[rows[start]];
    for (let i = start + 1; i < start + stride; ++i) {
      const hasLeft = i > start + 4, hasAbove = start > 0;
      rows[i] += predict(hasLeft ? rows[i - 4] : 0, hasAbove ? rows[i - stride] : 0,
                         hasLeft && hasAbove ? rows[i - stride - 4] : 0);
    }
  }
}

// Gives a function from a pixel to its colour, written as in a scene.
async function readPixels(image) {
  const file = await (await fetch(image.src)).arrayBuffer();
  const view = new DataView(file);
  const width = view.getUint32(16), height = view.getUint32(20);
  const IDAT = 0x49444154;
  const chunks = [];
  for (let at = 8; at < file.byteLength; at += 12 + view.getUint32(at)) {
    if (view.getUint32(at + 4) === IDAT) chunks.push(new Uint8Array(file, at + 8, view.getUint32(at)));
  }
  const inflated = new Blob(chunks).stream().pipeThrough(new DecompressionStream('deflate'));
  const rows = new Uint8Array(await new Response(inflated).arrayBuffer());
  const stride = 1 + 4 * width;
  unfilter(rows, stride);
  return (x, y) => {
    if (x >= width || y >= height) return 'none';
    const at = y * stride + 1 + 4 * x;
    const levels = [...rows.subarray(at, at + (rows[at + 3] === 255 ? 3 : 4))];
    return `#${levels.map(level => level.toString(16).padStart(2, '0')).join('')}`;
  };
}
