import { type Context, draw, isNamed, ofOwner } from "./context.ts";

const list = (text: string): string[] => text.trim().split(/\s*[|\n]\s*/);

export const TITLES = list(`
  Speed up the nightly import | Retry failed uploads | Plan the spring release | Tidy the onboarding checklist
  Fix rounding in monthly totals | Add search to the archive | Review access for contractors | Move reports to the new layout
  Shorten the signup form | Document the backup routine | Cache the pricing table | Translate the welcome email
  Measure slow page loads | Merge duplicate contacts | Renew the staging certificate | Explain the refund policy
  Export history as CSV | Warn before a quota runs out | Archive last year's projects | Support dark mode in charts
  Trim noisy alerts | Check links in the handbook | Schedule the quarterly audit | Simplify the billing page
  Keep filters after a reload | Rotate old signing keys | Compare two drafts side by side | Send a weekly digest
  Handle time zones in reminders`);

export const NAMES = list(`
  billing | checkout | onboarding | analytics | storefront | inventory | payments | newsletter | search | reporting | support
  marketing | gateway | scheduler | catalog | shipping | website | platform | research | handbook | dashboard | roadmap
  warehouse | identity | archive | monitoring | payroll | outreach | training`);

export const PEOPLE = list(`
  Ana Silva | Ravi Menon | Mei Chen | Tom Becker | Lena Novak | Omar Haddad | Sara Lind | Ken Sato | Ivy Clarke | Luis Ortega
  Nina Petrov | Sam Okafor | Eva Horvat | Arun Rao | Mia Keller | Joel Adams | Zara Khan | Leo Rossi | Hana Kim | Paul Martin
  Tara Singh | Ben Foster | Ada Mensah | Erik Berg | Rosa Diaz | Dan Levy | Yuki Mori | Kate Walsh | Ali Demir`);

export const TAGS = list(`
  backend | design | testing | security | docs | billing | mobile | performance | support | data | release | bug | feature
  urgent | frontend | question | cleanup | api | blocked | review | legal | sales | travel | finance | hiring | ideas | beta
  internal | research`);

export const CITIES = list("Lisbon | Pune | Toronto | Nairobi | Osaka | Leeds | Austin | Tallinn | Perth");

/** Fit to describe any kind of record. */
export const DESCRIPTIONS = list(`
  Set up for the Lisbon office | Requested by the finance team | Created during the spring migration | For internal use only
  Part of the annual plan | Added for the January launch | Shared with the support team | Renewed for another year
  Trial for a new customer | Replaces last year's version | Needs review before Friday | Kept for the quarterly report`);

export const SENTENCES = list(`
  The first version worked well until the data grew.
  Most of the time went into waiting for one slow request.
  We measured before changing anything, and the numbers surprised us.
  A smaller batch turned out to be both faster and easier to retry.
  Nobody had looked at these settings since the first launch.
  The fix itself is short, but finding it took most of a week.
  Each step now reports what it did and how long it took.
  Two teams depend on this, so the old behaviour stays for a month.
  It only happens when the list is empty and a filter is set.
  The trade-off is a little more memory for far fewer round trips.
  We tried the obvious approach first and kept notes on why it failed.
  A short checklist catches most of these mistakes before review.
  Customers noticed the difference on the day it shipped.
  There is still room to improve how failures are explained.
  The same idea applies wherever work can be done ahead of time.
  Start with the simplest case and add the rest once it holds.
  The remaining questions are listed at the end.`);

const HEADINGS = list("The problem | What we tried | What worked | The numbers | What comes next");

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

const tag = (name: string) => (content: string) => `<${name}>${content}</${name}>`;

// Seeded by the owner, so that a record's Markdown and HTML say the same.
export const markdown = (context: Context): string => text(ofOwner(context), (title) => `## ${title}`, String);
export const html = (context: Context): string => text(ofOwner(context), tag("h2"), tag("p"));
