/** A reply longer than its preset repeats it.
 * @param {{pieces: string[]}} text @param {number} index */
export const pieceOf = ({ pieces }, index) => pieces[index % pieces.length];

/** Makes line ends and bare spaces visible.
 * @param {string} piece */
const visible = (piece) => piece.replace(/\r?\n/g, "↵").replace(/\t/g, "→").replace(/\s/g, "·");

/** A dotted circle stands for the first bytes of a character.
 * @param {string} piece */
export const chipLabel = (piece) => visible(piece.replace(/^ (?=\S)/, "")) || "◌";

/** A token in a sentence.
 * @param {string} piece */
export const quoted = (piece) =>
  piece
    ? `“${piece.trim() ? piece.replace(/[^\S ]/g, visible) : visible(piece)}”`
    : "part of a character";
