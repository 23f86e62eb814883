import { wordSet } from "../../../templates/model/vocabulary.ts";

/** Verbs that only ask, whatever method carries them. */
export const ASKING = wordSet("count describe fetch filter find get list lookup paginate query read retrieve search");

/** Verbs whose effect is hard to take back. */
export const DESTROYING = wordSet(`
  abort ban banish cancel clear deactivate decommission del delete deprovision deregister destroy discard drop empty erase
  evict expunge flush kick kill prune purge redact refund reject remove reset revoke shutdown suspend terminate trash
  truncate uninstall unpublish unregister void wipe`);

/** Verbs that change something, even when a GET carries them. */
export const CHANGING = wordSet(`
  accept activate add append apply approve assign associate attach change close confirm create decline decrement detach disable
  disassociate disconnect dismiss edit enable execute follow increment insert invite join leave logoff logout mark modify move
  pause publish reboot regenerate register rename renew reopen replace rerun resend restart restore resume retry rotate save
  send set signout start stop submit subscribe toggle unassign unban unblock unfollow unlink unlock unpause unpin unset
  unstar unsubscribe update upsert`);

const OTHERS = wordSet(`
  adopt analyze archive authenticate authorize block calculate check clone compare complete convert copy deploy dispatch
  download evaluate export extend generate head import inspect install is lock login merge migrate patch pin ping poll post preview put
  redeliver refresh render request resolve review run show star sync test transfer translate trigger upload validate
  verify view`);

/** Unlike `review` or `request`, a plain verb is seldom a noun. */
export const isPlainVerb = (word: string): boolean => ASKING.has(word) || CHANGING.has(word) || DESTROYING.has(word);

export const isVerb = (word: string): boolean => isPlainVerb(word) || OTHERS.has(word);

export const PREPOSITIONS = wordSet("about as at by for from in into of on to using via with within");

/** The verb that an inflected word stands for: `Creates` and `Modifies` open many a summary. */
export const verbOf = (word: string): string | undefined =>
  [word, word.replace(/s$/, ""), word.replace(/es$/, ""), word.replace(/ies$/, "y")].find(isVerb);
