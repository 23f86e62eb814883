// The verbs that say what an operation does to data.
import { wordSet } from "./vocabulary.ts";

/** Verbs that only ask, whatever method carries them. */
export const ASKING = wordSet("count describe fetch filter find get list lookup paginate query read retrieve search");

/** Verbs whose effect is hard to take back. */
export const DESTROYING = wordSet(`
  abort anonymise anonymize ban banish cancel cleanup clear deactivate decommission del delete deprovision deregister destroy discard drop empty erase
  evict expunge flush forget kick kill nuke obliterate poweroff prune purge redact refund reject remove reset revoke rm rmdir shred shutdown suspend terminate trash
  truncate uninstall unpublish unregister void wipe`);

/** Verbs that change something, even when a GET carries them. */
export const CHANGING = wordSet(`
  accept activate add append apply approve assign associate attach change close confirm create decline decrement detach disable
  disassociate disconnect dismiss edit enable execute follow increment insert invite join leave logoff logout mark modify move
  pause publish reboot regenerate register reindex rename renew reopen replace rerun resend restart restore resume retry rotate save
  send set signout start stop submit subscribe toggle unassign unban unblock unfollow unlink unlock unpause unpin unset
  unstar unsubscribe update upsert`);

/** Verbs that move money whatever their object. */
export const PAYING = wordSet(
  "buy charge disburse donate pay payout purchase refund reimburse remit repay sell withdraw",
);

/** Verbs that put something new in place of what was there, which is then gone. */
export const OVERWRITING = wordSet(
  "overwrite rebuild recreate recycle reformat reimage reinitialize reinstall rollback",
);

/** Verbs that run whatever they are given. */
export const RUNNING = wordSet("eval evaluate exec execute query run");

/** To delete or cancel in other languages, without accents: Spanish, Portuguese, French, Italian, German, Dutch and more. */
export const DESTROYING_ABROAD = wordSet(`
  anular borra borrar cancela cancelar elimina eliminar suprimir apaga apagar deletar exclui excluir remover
  annuler detruire efface effacer resilier supprime supprimer annulla cancella cancellare eliminare rimuovi
  entfernen entfernt loeschen loschen loscht stornieren annuleren verwijder verwijderen
  hapus poista radera sil slet slett smazat sterge usun xoa`);
