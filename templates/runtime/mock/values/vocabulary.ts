const list = (text: string): string[] => text.trim().split(/\s*[|\n]\s*/);

export const TITLES = list(`
  Speed up the nightly import | Retry failed uploads | Plan the spring release | Tidy the onboarding checklist
  Fix rounding in monthly totals | Add search to the archive | Review access for contractors | Move reports to the new shape
  Shorten the signup form | Document the backup routine | Cache the pricing table | Translate the welcome email
  Measure slow page loads | Merge duplicate contacts | Renew the staging certificate | Explain the refund policy
  Export history as CSV | Warn before a quota runs out | Archive last year's projects | Support dark mode in charts
  Trim noisy alerts | Check links in the handbook | Schedule the quarterly audit | Simplify the billing page
  Keep filters after a reload | Rotate old signing keys | Compare two drafts side by side | Send a weekly digest
  Handle time zones in reminders`);

export const NAMES = list(`
  atlas | beacon | cedar | delta | ember | fjord | granite | harbor | indigo | juniper | kestrel | lantern | meadow | nimbus
  orchard | pebble | quartz | ridge | summit | tundra | umber | valley | willow | yarrow | zephyr | basalt | comet | dune | estuary`);

export const HANDLES = list(`
  quietfox | bytewren | mossyotter | nightheron | paperlynx | tidalcrab | amberfinch | slowcomet | inkbadger | ferncoder
  lunarmoth | rustyquail | cloudvole | pixelnewt | dustyibis | maplegecko | saltmarten | echoplover | tinybison | velvetcrow
  brightkoi | stonelark | mintyyak | coppereel | foggyhare | solarwasp | riverstoat | wovenowl | plainpuffin`);

export const TAGS = list(
  "backend | design | testing | security | docs | billing | mobile | performance | support | data | release",
);

export const CITIES = list("Lisbon | Pune | Toronto | Nairobi | Osaka | Leeds | Austin | Tallinn | Perth");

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

export const HEADINGS = list("The problem | What we tried | What worked | The numbers | What comes next");
