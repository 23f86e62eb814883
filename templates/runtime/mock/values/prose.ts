import { type Context, draw } from "./context.ts";
import { isNamed } from "./names.ts";
import { HEADINGS, SENTENCES } from "./vocabulary.ts";

export const isPost = isNamed(/article|post|page/);

export function sentences(context: Context, count: number, turn = 0): string {
  const first = draw(context, SENTENCES.length, turn);
  const stride = 1 + draw(context, SENTENCES.length - 1, turn + 100);
  return Array.from({ length: count }, (_, at) => SENTENCES[(first + at * stride) % SENTENCES.length]).join(" ");
}

/** A post runs to some thousands of characters; the text of anything else is a paragraph. */
function text(context: Context, heading: (text: string) => string, paragraph: (text: string) => string): string {
  if (!isPost(context.owner)) return paragraph(sentences(context, 3 + draw(context, 4)));
  return HEADINGS.flatMap((title, section) => [
    heading(title),
    ...Array.from({ length: 2 + draw(context, 3, section) }, (_, at) =>
      paragraph(sentences(context, 4, section * 4 + at)),
    ),
  ]).join("\n\n");
}

// Seeded by the owner, so that a record's Markdown and HTML say the same.
const ofOwner = (context: Context): Context => ({ ...context, seed: context.ownerSeed });
const tag = (name: string) => (content: string) => `<${name}>${content}</${name}>`;

export const markdown = (context: Context): string => text(ofOwner(context), (title) => `## ${title}`, String);
export const html = (context: Context): string => text(ofOwner(context), tag("h2"), tag("p"));
