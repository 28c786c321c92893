import { say } from "#widgets/text/words.js";

/** A reply longer than its preset repeats it.
 * @param {{pieces: string[]}} text @param {number} index */
export const pieceOf = ({ pieces }, index) => pieces[index % pieces.length];

/** Makes line ends and bare spaces visible.
 * @param {string} piece */
const visible = (piece) => piece.replace(/\r?\n/g, "↵").replace(/\t/g, "→").replace(/\s/g, "·");

/** A dotted circle stands for the first bytes of a character.
 * @param {string} piece */
export const chipLabel = (piece) => visible(piece.replace(/^ (?=\S)/, "")) || "◌";

/** A token in a sentence. It is isolated, so that its direction does not disturb its neighbours.
 * @param {string} piece */
export function quoted(piece) {
  const shown = piece.trim() ? piece.replace(/[^\S ]/g, visible) : visible(piece);
  return piece ? say("card.quoted", { piece: `\u2068${shown}\u2069` }) : say("card.fragment");
}

/** The text of the tokens from..to-1.
 * @param {{pieces: string[]}} text @param {number} from @param {number} to */
export const textOf = (text, from, to) =>
  Array.from({ length: to - from }, (_, index) => pieceOf(text, from + index)).join("");

/** How far the newest characters have come: the tokens begun, and the text of the last.
 * @param {{pieces: string[]}} text @param {number[]} displayedAt @param {number} end
 * @param {number} revealed @returns {[number, string]} */
export function revealedPart(text, displayedAt, end, revealed) {
  if (end === 0) return [0, ""];
  if (revealed < 1) {
    const start = displayedAt.indexOf(displayedAt[end - 1]);
    // Spreading splits by character, so an emoji is never cut in half.
    const pieces = Array.from({ length: end - start }, (_, i) => [...pieceOf(text, start + i)]);
    let left = Math.max(1, Math.ceil(revealed * pieces.flat().length));
    for (const [offset, characters] of pieces.entries()) {
      if (left <= characters.length)
        return [start + offset + 1, characters.slice(0, left).join("")];
      left -= characters.length;
    }
  }
  return [end, pieceOf(text, end - 1)];
}

/** Whether most of a text's letters are of a script that runs from right to left.
 * @param {{pieces: string[]}} text */
export function runsLeftwards({ pieces }) {
  const letters = pieces.join("").match(/\p{L}/gu) ?? [];
  return letters.filter((letter) => /[\u0590-\u08ff]/.test(letter)).length > letters.length / 2;
}
