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
  a about across an and any are as at be been by can could did do does for from had has have how if in into is it its
  just need no now of on one onto or please s so some someone something that the their them there these this those to
  under up us we our own many much every between off out still two given want was were what when where which who whose will with would you your`);

/** These tell the intent or set the scene, and say little about which action is meant. */
export const FAINT_WORDS = wordSet(`
  add all change check create fetch find get give i let list look make me my new open put read see set show start take
  view`);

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
    enable, turn on, launch, provision, mint, trigger, run, import, book, schedule, ask, request, report, share`).flat(),
  update: lines(`
    update, edit, change, modify, rename, set, fix, correct, adjust, replace, move, mark, close, reopen, pause, resume,
    reword, rewrite, amend, configure, switch, point, redirect, suspend, mute, unmute, complete, increase, reduce`).flat(),
  delete: lines(`
    delete, remove, drop, destroy, erase, clear, purge, revoke, discard, wipe, kick, get rid, take off, unassign,
    detach, cancel, stop, disable, turn off, end, release, withdraw, uninstall, unregister, dismiss`).flat(),
};

/** Words that people use for one another. */
export const SYNONYMS = lines(`
  create, add, new, make, register, generate; update, edit, change, modify, rename; delete, remove, erase, purge, clear
  search, find, query, lookup; list, all, browse; get, fetch, retrieve, read, show, view; run, execute, trigger, dispatch
  start, begin, launch; stop, cancel, abort, terminate, end; enable, activate, turn on; disable, deactivate, turn off
  retry, rerun, re run, restart, resend, redeliver; send, deliver, dispatch; upload, attach; copy, clone, duplicate, fork; move, transfer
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
  transcript, transcription; daily, day; monthly, month; yearly, year, annual; star, favorite, bookmark; reaction, emoji, like`);

/** Words that suggest others, but not the other way round. */
export const HINTS = lines(`
  mr: merge; branch: ref; ci: workflow, job, action, check; build: workflow, run, job, status; msg: message; doc: document
  my: authenticated, current, me, mine; me: authenticated, current, my; i: authenticated, my; mine: authenticated, my
  buy: purchase, order, create; spent: usage, billing; price: cost, billing; money: balance, payment; fund: balance
  credit: balance; whitelist: allow, access; allowlist: allow, access; blacklist: block; kick: remove; revoke: delete, remove
  screenshot: attachment, image; binary: asset, attachment; error: notification, log, failure; warning: notification, alert
  thumbs: reaction; license: seat; employee: user, member; colleague: user, member; teammate: member, collaborator
  contributor: collaborator; subaccount: account; ssh: key; pgp: gpg; 2fa: factor; mfa: factor; oauth: oauth2; url: link
  vulnerable: vulnerability, alert, security; cve: advisory; leak: secret, alert; audio: recording; voicemail: recording; meeting: conference
  dial: call; ring: call; phone: call, number; scheduled: cron; approved: review; changelog: release; belong: member
  unsubscribe: subscription; unwatch: subscription; unstar: star; unpin: pin; unlock: lock; unassign: assignee
  details: get; history: list, log; hang up: end, terminate; left: remaining, limit; remaining: limit; dequeue: queue
  timer: stopwatch, time; notify: notification, webhook, hook, subscription; finding: alert, result; land: merge
  outdated: update; deactivate: suspend, update; suspend: status; snippet: file, code; changelog: note; visitor: view, traffic
  info: get; summary: stat; total: count; picture: logo; rename: name; hide: archive; undo: restore, revert; recover: restore
  assign: assignee; threshold: trigger, limit; hours: time; board: project; container: package; bio: profile, user`);
