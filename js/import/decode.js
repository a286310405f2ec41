import { checkSize, FileError } from './errors.js';

/** @type {[signature: number[], message: string][]} */
const OTHER_FORMATS = [
  [[0x50, 0x4b, 3, 4], 'an Excel workbook or a zip archive. Save the sheet as CSV'],
  [[0xd0, 0xcf, 0x11, 0xe0], 'an Excel workbook. Save the sheet as CSV'],
  [[0x1f, 0x8b], 'compressed with gzip. Unpack it first'],
];

const STRAY_ZEROS = 4;

/**
 * The file as text, with no byte-order mark and with `\n` for every line end.
 * @param {unknown} input
 */
export function decode(input) {
  let text;
  if (typeof input === 'string') {
    checkSize(input.length);
    text = input;
  } else {
    text = decodeBytes(asBytes(input));
  }
  // Some editors end a file with Ctrl+Z, and a crashed writer leaves zeros.
  let end = text.length;
  while (end > 0 && (text[end - 1] === '\x1a' || text[end - 1] === '\0')) end--;
  text = text.slice(0, end).replace(/^\ufeff+/, '');
  // A stray zero in a name is harmless; a binary file is full of them.
  if (text.slice(0, 4096).split('\0').length > STRAY_ZEROS + 1) {
    throw new FileError('The file is not text. Use a CSV, TSV or JSON file.');
  }
  return withoutFence(text.includes('\r') ? text.replace(/\r\r\n|\r\n?/g, '\n') : text);
}

/**
 * Text copied from Markdown comes between two lines of backticks. The first stays as an empty
 * line, so that rows keep their numbers.
 * @param {string} text
 */
function withoutFence(text) {
  const opening = /^```\w*\n/.exec(text);
  const trimmed = opening ? text.trimEnd() : '';
  return opening && trimmed.endsWith('\n```') ? trimmed.slice(opening[0].length - 1, -3) : text;
}

/** @param {unknown} input */
function asBytes(input) {
  if (ArrayBuffer.isView(input)) {
    return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  }
  if (input instanceof ArrayBuffer) return new Uint8Array(input);
  const kind = Object.prototype.toString.call(input).slice(8, -1);
  throw new Error(
    `readBoxes got ${kind}; pass the file's bytes as a Uint8Array, such as new Uint8Array(await file.arrayBuffer()).`,
  );
}

/** @param {Uint8Array} bytes */
function decodeBytes(bytes) {
  checkSize(bytes.length);
  for (const [signature, message] of OTHER_FORMATS) {
    if (signature.every((byte, i) => bytes[i] === byte)) {
      throw new FileError(`The file is ${message}.`);
    }
  }
  const utf16 = utf16Encoding(bytes);
  if (utf16) return new TextDecoder(utf16).decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    // What Excel's plain "CSV" is in western Europe and the Americas. Digits survive any such guess.
    const marked = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
    return new TextDecoder(marked ? 'utf-8' : 'windows-1252').decode(bytes);
  }
}

/**
 * Without a byte-order mark, UTF-16 shows in the zero half of each ASCII character.
 * @param {Uint8Array} bytes
 */
function utf16Encoding(bytes) {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  const units = Math.min(bytes.length, 512) >> 1;
  let little = 0;
  let big = 0;
  for (let i = 0; i < 2 * units; i += 2) {
    if (bytes[i] !== 0 && bytes[i + 1] === 0) little++;
    if (bytes[i] === 0 && bytes[i + 1] !== 0) big++;
  }
  if (little > units / 2) return 'utf-16le';
  return big > units / 2 ? 'utf-16be' : undefined;
}
