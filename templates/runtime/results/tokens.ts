/** What a summary may cost, less the room for a heading and a footer. */
export const SUMMARY_TOKENS = 1450;
/** Clients discard a result above 25,000 tokens, and their tokenizers differ. */
export const FULL_TOKENS = 21_000;

const VOWELS = new Set([..."aeiouy"].map((letter) => letter.charCodeAt(0)));
const isLower = (code: number): boolean => code >= 97 && code <= 122;
const isUpper = (code: number): boolean => code >= 65 && code <= 90;
const isDigit = (code: number): boolean => code >= 48 && code <= 57;
/** The runs of marks that JSON is made of. A tokenizer takes each at once. */
const JSON_MARKS = /^(":"|","|":\{|:\{"|\},"|"\},|":\[|:\["|"\],|\],")$/;

/** What a UTF-16 unit beyond ASCII may cost, by the end of its range. At worst a character is spelt byte by byte. */
const SCRIPTS: [end: number, tokens: number][] = [
  [0xc0, 2], // controls and signs
  [0x100, 1.3], // Western accents
  [0x391, 2],
  [0x3ca, 1.2], // Greek
  [0x410, 2],
  [0x450, 1], // Russian
  [0x800, 2],
  [0x900, 3],
  [0xe80, 2], // Indic scripts and Thai
  [0x3000, 3],
  [0x3040, 2],
  [0x3100, 1.6], // kana
  [0x4e00, 3],
  [0xa000, 2.5], // Chinese characters
  [0xac00, 3],
  [0xd800, 2.7], // Hangul
  [0xe000, 2], // halves of a character of four bytes
];

function markCost(text: string, at: number): number {
  if (JSON_MARKS.test(text.slice(at - 2, at + 1))) return 0;
  const [before, mark = ""] = [text[at - 1], text[at]];
  return (mark === before && mark > " ") || (before === '"' && ":,}]".includes(mark)) ? 0.5 : 1;
}

/** Reads `text` until it costs more than `budget`. Like a tokenizer, it charges words little and ids and base64 much. */
function scan(text: string, budget: number): { tokens: number; length: number } {
  let [tokens, run, consonants, vowels, before] = [0, 0, 0, 0, 0];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const afterLetter = isLower(before) || isUpper(before);
    if (isLower(code) || isUpper(code)) {
      const starts = !afterLetter || (isUpper(code) && isLower(before));
      run = starts ? 1 : run + 1;
      if (starts) consonants = 0;
      consonants = VOWELS.has(code | 32) ? 0 : consonants + 1;
      vowels = consonants > 0 ? 0 : 1 + (starts ? 0 : vowels);
      if (starts) tokens += afterLetter || isDigit(before) ? 1.3 : 1;
      else if (consonants > 2 || vowels > 2) tokens += 0.8;
      else if (isUpper(code) || isUpper(text.charCodeAt(at - 2))) tokens += 0.4;
      else if (run > 2) tokens += run > 5 ? 0.25 : 0.1;
    } else if (isDigit(code)) {
      run = isDigit(before) ? run + 1 : 0;
      if (run % 3 === 0) tokens += before === 32 ? 2 : 1;
    } else if (code === 32) tokens += before === 32 && text[at - 2] === " " ? 0.2 : Number(before <= 32);
    else if (code < 128) tokens += markCost(text, at);
    else tokens += (SCRIPTS.find(([end]) => code < end)?.[1] ?? 3) + Number(before === 32);
    if (tokens > budget) return { tokens, length: at };
    before = code;
  }
  return { tokens, length: text.length };
}

/** Errs on the high side. Counting stops soon after `atMost`. */
export const estimateTokens = (text: string, atMost = Number.POSITIVE_INFINITY): number => scan(text, atMost).tokens;

/** The length of the longest start of `text` that fits the budget and ends at a boundary. */
export function fittingLength(text: string, budget: number): number {
  // No character costs more than four tokens.
  if (text.length * 4 <= budget) return text.length;
  const { length } = scan(text, budget);
  if (length === text.length) return length;
  const start = text.slice(0, length);
  for (const boundary of ["\n", "},", ">", ". ", "。", " ", ","]) {
    const at = start.lastIndexOf(boundary);
    if (at > length * 0.7) return at + boundary.length;
  }
  return /[\ud800-\udbff]$/.test(start) ? length - 1 : length;
}

/** Renders as many of `most` items as fit the budget, and one at the least, without rendering many that do not. */
export function fitItems<T extends { text: string }>(
  most: number,
  budget: number,
  render: (count: number) => T,
): T & { count: number } {
  let best: (T & { count: number }) | undefined;
  let [count, tooMany] = [Math.min(most, 10), most + 1];
  for (;;) {
    const tried = { ...render(count), count };
    const tokens = estimateTokens(tried.text, budget * 4);
    if (tokens <= budget) best = tried;
    else if (count <= 1) return tried;
    else tooMany = count;
    count = Math.max(1, Math.min(tooMany - 1, count * 8, Math.floor((count * budget) / (tokens + 1))));
    if (best && (count <= best.count || most === 0)) return best;
  }
}
