// The verbs that say what an operation does to data.
import { wordSet } from "./vocabulary.ts";

/** Verbs that only ask, whatever method carries them. */
export const ASKING = wordSet("count describe fetch filter find get list lookup paginate query read retrieve search");

/** Verbs whose effect is hard to take back. */
export const DESTROYING = wordSet(`
  abort ban banish cancel clear deactivate decommission del delete deprovision deregister destroy discard drop empty erase
  evict expunge flush kick kill prune purge redact refund reject remove reset revoke shred shutdown suspend terminate trash
  truncate uninstall unpublish unregister void wipe`);

/** Verbs that change something, even when a GET carries them. */
export const CHANGING = wordSet(`
  accept activate add append apply approve assign associate attach change close confirm create decline decrement detach disable
  disassociate disconnect dismiss edit enable execute follow increment insert invite join leave logoff logout mark modify move
  pause publish reboot regenerate register rename renew reopen replace rerun resend restart restore resume retry rotate save
  send set signout start stop submit subscribe toggle unassign unban unblock unfollow unlink unlock unpause unpin unset
  unstar unsubscribe update upsert`);

/** Verbs that move money whatever their object. */
export const PAYING = wordSet(
  "buy charge disburse donate pay payout purchase refund reimburse remit repay sell withdraw",
);
