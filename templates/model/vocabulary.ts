export const wordSet = (text: string): Set<string> => new Set(text.trim().split(/\s+/));

const lines = (text: string): string[][] =>
  text
    .trim()
    .split(/\s*[;\n]\s*/)
    .map((line) => line.split(/\s*[:,]\s*/));

/** Short forms that stand for the long ones wherever they occur. */
export const ABBREVIATIONS = new Map(
  lines(`
    administrator: admin; application: app; authentication: auth; configuration: config; database: db; directory: dir
    environment: env; identifier: id; information: info; organisation: org; organization: org; parameter: param
    reference: ref; repository: repo; specification: spec; statistic: stat; synchronize: sync`) as [string, string][],
);

export const STOP_WORDS = wordSet(`
  a about across am an and any are as at be been by can could did do does for from had has have how if in into is it its
  just need no now of on one onto or please s so some someone something that the their them there these this those to
  under up us we our own many much every between off out still two given want was were what when where which whose will with would you your`);

export const PREPOSITIONS = wordSet("about as at by for from in into of on to using via with within");

/** Words that people use for one another, whatever the API is about. */
export const SYNONYMS = lines(`
  search, find, query, lookup; run, execute, exec, trigger, dispatch; start, begin, launch; stop, cancel, abort, terminate, end
  enable, activate, turn on; disable, deactivate, turn off; retry, rerun, re run, restart, resend; restart, reboot; server, instance, machine, host; shutdown, shut down, power off;
  send, deliver, post
  upload, attach; copy, clone, duplicate; move, transfer; download, export; block, ban; unblock, unban; approve, accept
  reject, decline, deny, dismiss; validate, verify, check, confirm; subscribe, subscription, watch, follow; import, migrate
  sync, refresh; convert, render, transform; compare, diff, difference; purge, prune, clean, clear
  user, account, person, people, profile; member, membership, people, participant, attendee; team, group
  permission, access, role, privilege, right, collaborator; credential, password, login; key, token; secret, credential
  comment, reply, answer, note, discussion, feedback; issue, ticket, bug; label, tag; message, text, sms; message, email, mail
  file, content, document; attachment, asset, media; image, picture, photo, avatar, media; folder, dir
  setting, config, preference, option; status, state, health; log, output; event, activity, history, timeline
  notification, alert, inbox; webhook, hook, callback; stat, metric, analytics, usage; job, task; latest, newest, recent, last
  billing, usage, cost, spend, charge, pay; payment, pay, charge; invoice, bill; customer, client; product, item; limit, quota
  version, revision; workflow, pipeline; invite, invitation; daily, day; monthly, month; yearly, year, annual
  star, favorite, bookmark, save; reaction, react, like; retain, retention, keep; bulk, batch, multiple, several
  vulnerability, security, advisory; archive, zip; transcript, transcription, transcribe; live, realtime; meeting, conference`);

/** Words that suggest others, but not the other way round. */
export const HINTS = lines(`
  my: authenticated, current, me, mine; me: authenticated, current, my; i: authenticated, current, my, me
  mine: authenticated, my; current: authenticated, me, my, myself; who: user, member, people, participant; belong: member
  employee: user, member; colleague: user, member; teammate: member; someone: user, member
  buy: purchase, order; spent: usage, billing, time; price: cost, billing; money: balance, payment, refund; owe: balance, invoice
  whitelist: allow, access; allowlist: allow, access; blacklist: block; screenshot: attachment, image
  error: log, failure, alert; warning: notification, alert; url: link; msg: message; doc: document; picture: logo, thumbnail; how many: count, total; branch: ref; phone: call
  history: log; left: remaining, limit; remaining: limit; summary: stat; total: count; hours: time; threshold: limit
  notify: notification, webhook, hook, subscription; assign: assignee; close: state, status; reopen: state, status
  deactivate: suspend, status; suspend: status; rename: name; hide: archive; undo: restore, revert; recover: restore
  approve: review; build: workflow, run, job, status; ci: workflow, pipeline, job, check, status; changelog: release, note
  audio: recording; binary: asset, attachment; bio: profile, user; credit: balance; fund: balance; visitor: view, traffic
  2fa: factor; mfa: factor; ssh: key; grant: permission, access; register: registration, registrant`);
