// Which copy of each picture is shown, and what its pixels are.

// A content security policy may forbid the embedded copies. A srcset then takes the place of their
// src, from which the pixels are still read.
const picturesChosen = new Promise(resolve => {
  const src = `data:image/svg+xml,${encodeURIComponent('<svg xmlns="http://www.w3.org/2000/svg"/>')}`;
  Object.assign(new Image(), {onload: resolve, onerror: resolve, src});
}).then(({type}) => {
  for (const linked of document.querySelectorAll('.linked')) {
    if (type === 'error') linked.previousElementSibling.srcset = linked.getAttribute('src');
    linked.remove();
  }
});

function paeth(left, above, corner) {
  const a = Math.abs(above - corner);
  const b = Math.abs(left - corner);
  const c = Math.abs(left + above - 2 * corner);
  return a <= b && a <= c ? left : b <= c ? above : corner;
}

// By a row's filter type.
const PREDICTORS = [() => 0, left => left, (left, above) => above,
                    (left, above) => (left + above) >> 1, paeth];

function unfilter(rows, stride, pixelSize) {
  for (let start = 0; start < rows.length; start += stride) {
    const predict = PREDICTORS[rows[start]];
    for (let i = start + 1; i < start + stride; ++i) {
      const hasLeft = i > start + pixelSize, hasAbove = start > 0;
      rows[i] += predict(hasLeft ? rows[i - pixelSize] : 0, hasAbove ? rows[i - stride] : 0,
                         hasLeft && hasAbove ? rows[i - stride - pixelSize] : 0);
    }
  }
}

// Not by fetch(), which a content security policy may forbid.
function fromBase64(text) {
  const characters = atob(text), bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; ++i) bytes[i] = characters.charCodeAt(i);
  return bytes.buffer;
}

// A canvas premultiplies, which would change a translucent pixel's colour, and has only 8 bits. So
// the PNG is decoded here. The report's own are not interlaced.
async function decodePng(file, pixelSize) {
  const view = new DataView(file);
  const IDAT = 0x49444154;
  const chunks = [];
  for (let at = 8; at < file.byteLength; at += 12 + view.getUint32(at)) {
    if (view.getUint32(at + 4) === IDAT) chunks.push(new Uint8Array(file, at + 8, view.getUint32(at)));
  }
  const inflated = new Blob(chunks).stream().pipeThrough(new DecompressionStream('deflate'));
  const rows = await new Response(inflated).arrayBuffer();
  const stride = 1 + pixelSize * view.getUint32(16);
  unfilter(new Uint8Array(rows), stride, pixelSize);
  return (x, y) => new DataView(rows, y * stride + 1 + pixelSize * x);
}

// As a scene writes it.
function hexColor(bytes) {
  const hex = bytes.getUint32(0).toString(16).padStart(8, '0');
  return `#${hex.replace(/ff$/, '')}`;
}

// One number for a grey, such as a depth.
function deepColor(bytes) {
  const [r, g, b, a] = [0, 2, 4, 6].map(at => bytes.getUint16(at));
  if (a < 65535) return `(${r}, ${g}, ${b}, ${a})`;
  return r === g && g === b ? `${r}` : `(${r}, ${g}, ${b})`;
}

// Gives a function from a pixel to its colour as text. The image is 8-bit RGBA. A 16-bit file's
// figure also has a grey PNG with a pixel for each channel.
async function readPixels(image) {
  const {deep} = image.closest('figure').dataset;
  const bytesAt = await decodePng(fromBase64(deep ?? image.src.split(',')[1]), deep ? 2 : 4);
  return (x, y) => {
    if (x >= image.naturalWidth || y >= image.naturalHeight) return 'none';
    return deep ? deepColor(bytesAt(4 * x, y)) : hexColor(bytesAt(x, y));
  };
}
