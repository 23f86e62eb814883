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

/** These tell the intent or set the scene, and say little about which action is meant. */
export const FAINT_WORDS = wordSet(`
  add all change check create fetch find get give i let list look make me my new open put read see set show start take
  view who`);

/** `change` is any of the last three. */
export type Intent = "read" | "change" | "create" | "update" | "delete";

/** How a request begins, for each thing that it may want done. */
export const INTENTS: Record<Exclude<Intent, "change">, string[]> = {
  read: lines(`
    get, list, show, view, see, read, fetch, retrieve, display, browse, find, search, look, check, inspect, download,
    count, detail, details, what, which, who, how, when, where, is, are, did, does, has, was, all, tell, print, compare`).flat(),
  create: lines(`
    create, add, new, make, open, start, register, generate, post, write, send, submit, upload, attach, invite, set up,
    publish, place, insert, issue, file, give, grant, let, allow, put, buy, purchase, store, save, leave, reply, begin,
    enable, turn on, launch, provision, mint, trigger, run, import, book, schedule, ask, request, report, share,
    kick off, spin up`).flat(),
  update: lines(`
    update, edit, change, modify, rename, set, fix, correct, adjust, replace, move, mark, close, reopen, pause, resume,
    reword, rewrite, amend, configure, switch, point, redirect, suspend, mute, unmute, complete, increase, reduce`).flat(),
  delete: lines(`
    delete, remove, drop, destroy, erase, clear, purge, revoke, discard, wipe, kick, get rid, take off, unassign,
    detach, cancel, stop, disable, turn off, end, release, withdraw, uninstall, unregister, dismiss, shut down`).flat(),
};

/** Words that people use for one another. */
export const SYNONYMS = lines(`
  create, add, new, make, register, generate; update, edit, change, modify, rename; delete, remove, erase, purge, clear
  search, find, query, lookup; list, all, browse; get, fetch, retrieve, read, show, view
  run, execute, trigger, dispatch, kick off; start, begin, launch, kick off; stop, cancel, abort, terminate, end, shut down
  enable, activate, turn on; disable, deactivate, turn off; retry, rerun, re run, restart, resend, redeliver
  send, deliver, dispatch; upload, attach; copy, clone, duplicate, fork; move, transfer; download, export
  block, ban; unblock, unban; approve, accept; reject, decline, deny, dismiss; validate, verify, check, confirm
  subscribe, subscription, watch, follow; import, migrate; sync, refresh; convert, render, transform; compare, diff, difference
  user, account, person, people, profile; member, membership, people, participant, attendee; team, group
  permission, access, role, privilege, right, collaborator; credential, password, login; key, token; secret, credential
  comment, reply, answer, note, discussion, feedback; issue, ticket, bug; label, tag; message, text, sms; email, mail
  file, content, document; attachment, asset, media; image, picture, photo, avatar, media; folder, dir
  setting, config, preference, option; status, state, health; log, output; event, activity, history, timeline
  notification, alert, inbox; webhook, hook, callback; stat, metric, analytics, usage; job, task; latest, newest, recent, last
  billing, usage, cost, spend, charge, pay; payment, pay, charge; invoice, bill; customer, client; product, item; limit, quota
  version, revision; workflow, pipeline; vulnerability, security, advisory, alert; invite, invitation; archive, zip
  daily, day; monthly, month; yearly, year, annual; star, favorite, bookmark; reaction, react, emoji, like
  transcript, transcription, transcribe; retain, retention, keep; bulk, batch, multiple, several; live, realtime`);

/** Words that suggest others, but not the other way round. */
export const HINTS = lines(`
  my: authenticated, current, me, mine; me: authenticated, current, my; i: authenticated, current, my, me
  mine: authenticated, my; who: user, member, people; belong: member; bio: profile, user
  employee: user, member; colleague: user, member; teammate: member, collaborator
  mr: merge; branch: ref; ci: workflow, pipeline, job, check, status; build: workflow, run, job, status; changelog: release, note
  buy: purchase, order, create; spent: usage, billing; price: cost, billing; money: balance, payment; fund: balance
  credit: balance; whitelist: allow, access; allowlist: allow, access; blacklist: block; kick: remove; revoke: delete, remove
  screenshot: attachment, image; binary: asset, attachment; error: log, failure, alert; warning: notification, alert
  ssh: key; pgp: gpg; 2fa: factor; mfa: factor; oauth: oauth2; url: link; msg: message; doc: document; cve: advisory
  audio: recording; meeting: conference; dial: call; ring: call; phone: call, number; hang up: end, terminate
  show: list; view: list; fetch: list; get: list; details: get; info: get; timer: stopwatch, time; license: seat
  history: list, log; left: remaining, limit; remaining: limit; summary: stat; total: count
  notify: notification, webhook, hook, subscription; finding: alert, result; scheduled: cron; approve: review; thumbs: reaction
  deactivate: suspend, update; suspend: status; rename: name; hide: archive; undo: restore, revert; recover: restore
  picture: logo; visitor: view, traffic; assign: assignee, add; threshold: limit; hours: time; leak: secret`);
