// A QR code (ISO/IEC 18004) of bytes, at the lowest level of correction. A file has no Python to
// draw the code for a question that was typed into it.

// For each version from 1: the blocks that its data is cut into, and the check bytes of each.
// A larger version would be too fine to read from a projector.
const BLOCKS = [1, 1, 1, 1, 1, 2, 2, 2, 2, 4, 4, 4, 4, 4, 6, 6, 6, 6, 7, 8, 8, 9];
const CHECK_BYTES = [
  7, 10, 15, 20, 26, 18, 20, 24, 30, 18, 20, 24, 26, 30, 22, 24, 28, 30, 28, 28, 28, 28,
];
// Level L with mask 0, which flips every other module.
const FORMAT = 0x77c4;
export const MOST_BYTES = 1000;

/** @typedef {(boolean | undefined)[][]} Modules Rows. What is undefined is free for data. */

/** @template T @param {number} length @param {(index: number) => T} of */
const listOf = (length, of) => Array.from({ length }, (_, index) => of(index));

/** @param {number} value @param {number} place */
const bit = (value, place) => Boolean((value >> place) & 1);

/** The product in the field of 256 elements that the check bytes are worked out in.
 * @param {number} a @param {number} b @returns {number} */
const times = (a, b) => (b ? (b & 1 ? a : 0) ^ times((a << 1) ^ (a & 128 ? 0x11d : 0), b >> 1) : 0);

/** Reed and Solomon's remainder.
 * @param {number[]} block @param {number} count */
function checkBytes(block, count) {
  let divisor = [1];
  for (let root = 1; divisor.length <= count; root = times(root, 2))
    divisor = [...divisor, 0].map((term, i, terms) => term ^ times(terms[i - 1] ?? 0, root));
  return block.reduce(
    ([first, ...rest], byte) =>
      [...rest, 0].map((term, i) => term ^ times(divisor[i + 1], first ^ byte)),
    listOf(count, () => 0),
  );
}

/** @param {Modules} rows @param {number} row @param {number} column @param {number} reach
 * @param {number[]} lightRings */
function drawTarget(rows, row, column, reach, lightRings) {
  for (let down = -reach; down <= reach; down++) {
    for (let across = -reach; across <= reach; across++) {
      const ring = Math.max(Math.abs(down), Math.abs(across));
      const line = rows[row + down];
      if (line && column + across in line) line[column + across] = !lightRings.includes(ring);
    }
  }
}

/** The marks by which a camera finds the code, and reads its version and its format.
 * @param {number} version @returns {Modules} */
function marksOf(version) {
  const size = 17 + 4 * version;
  /** @type {Modules} */
  const rows = listOf(size, () => listOf(size, () => undefined));
  for (const [row, column] of [
    [3, 3],
    [3, size - 4],
    [size - 4, 3],
  ])
    drawTarget(rows, row, column, 4, [2, 4]);
  const gaps = Math.floor(version / 7) + 1;
  const step = 2 * Math.ceil((size - 13) / gaps / 2);
  const centres = version > 1 ? [6, ...listOf(gaps, (index) => size - 7 - index * step)] : [];
  for (const row of centres)
    for (const column of centres)
      if (rows[row][column] === undefined) drawTarget(rows, row, column, 2, [1]);
  for (let i = 8; i < size - 8; i++) rows[6][i] = rows[i][6] = i % 2 === 0;
  for (let i = 0; i < 15; i++) {
    rows[i < 6 ? i : i < 8 ? i + 1 : size - 15 + i][8] = bit(FORMAT, i);
    rows[8][i < 8 ? size - 1 - i : i === 8 ? 7 : 14 - i] = bit(FORMAT, i);
  }
  rows[size - 8][8] = true;
  const check = listOf(12, () => 0).reduce(
    (rest) => (rest << 1) ^ (bit(rest, 11) ? 0x1f25 : 0),
    version,
  );
  for (let i = 0; version >= 7 && i < 18; i++) {
    const near = Math.floor(i / 3);
    const far = size - 11 + (i % 3);
    rows[near][far] = rows[far][near] = bit((version << 12) | check, i);
  }
  return rows;
}

/** The free places, in the order of filling: up and down by pairs of columns, from the right.
 * @param {Modules} rows */
function freePlaces(rows) {
  const size = rows.length;
  const columns = listOf(size, (index) => size - 1 - index).filter((column) => column !== 6);
  return listOf(size * columns.length, (index) => {
    const pair = Math.floor(index / (2 * size));
    const along = (index >> 1) % size;
    return [pair % 2 ? along : size - 1 - along, columns[2 * pair + (index % 2)]];
  }).filter(([row, column]) => rows[row][column] === undefined);
}

/** The bytes to draw, with their blocks interleaved; nothing if they do not fit.
 * @param {Uint8Array} text @param {number} version @param {number} space In bytes. */
function codewords(text, version, space) {
  const count = BLOCKS[version - 1];
  const checks = CHECK_BYTES[version - 1];
  const length = space - count * checks;
  const counted = version < 10 ? [text.length] : [text.length >> 8, text.length & 255];
  // Half a byte names the mode, so all that follows is shifted by half a byte.
  const head = [4, ...counted, ...text, 0];
  const bytes = head.slice(1).map((byte, i) => ((head[i] << 4) | (byte >> 4)) & 255);
  if (bytes.length > length) return undefined;
  bytes.push(...listOf(length - bytes.length, (i) => (i % 2 ? 0x11 : 0xec)));
  const blocks = listOf(count, (i) => bytes.splice(0, Math.floor(bytes.length / (count - i))));
  return [blocks, blocks.map((block) => checkBytes(block, checks))].flatMap((group) =>
    listOf(length, (i) => group.flatMap((block) => block[i] ?? [])).flat(),
  );
}

/** Rows of modules, true for dark; nothing if the text is too long.
 * @param {string} text */
export function qrCode(text) {
  const bytes = new TextEncoder().encode(text);
  for (let version = 1; bytes.length <= MOST_BYTES; version++) {
    const rows = marksOf(version);
    const places = freePlaces(rows);
    const words = codewords(bytes, version, places.length >> 3);
    if (!words) continue;
    for (const [i, [row, column]] of places.entries())
      rows[row][column] = bit(words[i >> 3] ?? 0, 7 - (i % 8)) !== ((row + column) % 2 === 0);
    return rows;
  }
  return undefined;
}

/** The code as an image's address, with the light margin that a camera needs.
 * @param {Modules} rows */
export function asImage(rows) {
  const squares = rows.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const side = rows.length + 8;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-4 -4 ${side} ${side}" shape-rendering="crispEdges"><path fill="#fff" d="M-4-4h${side}v${side}H-4z"/><path d="${squares.join("")}"/></svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}
