import { inputsText, signatureInputs } from "../../model/definitions/signature.ts";
import { type Action, lastStep } from "../../model/plan/action.ts";
import { operationKey } from "../../model/plan/operation.ts";
import type { Catalog, Entry } from "./catalog.ts";

const ROOM = 160;

/** An action's name and route. One whose inputs are its own is called by name alone. */
export function actionHeading({ key, action }: Entry): string {
  return action.arguments ? key : `${key} ${operationKey(lastStep(action).operation)}`;
}

/** How a program calls an action: its heading, and the inputs that its route does not show. */
export function actionLine(entry: Entry, { lookup, commonInputs }: Catalog): string {
  const { action } = entry;
  const { path } = lastStep(action).operation;
  const inputs = signatureInputs(action, lookup, commonInputs).filter(
    ({ name }) => action.arguments || !path.includes(`{${name.replace(/^path\./, "")}}`),
  );
  const text = inputsText(inputs, lookup, ROOM);
  return `${actionHeading(entry)}${text && ` {${text}}`}`;
}

/** Which field of a record each input takes, where its name does not say. Another field would name another record. */
export function takenFields(action: Action | undefined, all = false): string[] {
  const parameters = action && !action.arguments ? lastStep(action).operation.parameters : [];
  return parameters.flatMap(({ name, takes, schema }) =>
    // A wrong number finds another record, whereas a wrong name finds none.
    takes && (all || schema.type === "integer") ? `{${name}} takes the field ${takes}` : [],
  );
}
