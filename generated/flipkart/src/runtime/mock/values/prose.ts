import { isNamed } from "./names.ts";
import { draw, type Spot } from "./spot.ts";
import { HEADINGS, SENTENCES } from "./vocabulary.ts";

export const isPost = isNamed(/article|post|page/);

export function sentences(spot: Spot, count: number, turn = 0): string {
  const first = draw(spot, SENTENCES.length, turn);
  const stride = 1 + draw(spot, SENTENCES.length - 1, turn + 100);
  return Array.from({ length: count }, (_, at) => SENTENCES[(first + at * stride) % SENTENCES.length]).join(" ");
}

/** A post runs to some thousands of characters; the text of anything else is a paragraph. */
function text(spot: Spot, heading: (text: string) => string, paragraph: (text: string) => string): string {
  if (!isPost(spot.owner)) return paragraph(sentences(spot, 3 + draw(spot, 4)));
  return HEADINGS.flatMap((title, section) => [
    heading(title),
    ...Array.from({ length: 2 + draw(spot, 3, section) }, (_, at) => paragraph(sentences(spot, 4, section * 4 + at))),
  ]).join("\n\n");
}

// Seeded by the owner, so that a record's Markdown and HTML say the same.
const ofOwner = (spot: Spot): Spot => ({ ...spot, seed: spot.ownerSeed });
const tag = (name: string) => (content: string) => `<${name}>${content}</${name}>`;

export const markdown = (spot: Spot): string => text(ofOwner(spot), (title) => `## ${title}`, String);
export const html = (spot: Spot): string => text(ofOwner(spot), tag("h2"), tag("p"));
