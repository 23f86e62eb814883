import { type Expression, type ExpressionTree, parseExpression } from "../../../templates/model/expression.ts";

/** Field names from an expression's input downward. Arrays are seen through. */
type FieldPath = string[];

/** The fields that an expression reads, and the one whose value it gives, if it gives one as it is. */
export function fieldPaths(expression: Expression): { reads: FieldPath[]; gives?: FieldPath } {
  const reads: FieldPath[] = [];

  function walk(node: ExpressionTree, at: FieldPath | undefined): FieldPath | undefined {
    switch (node.type) {
      case "Field":
        if (at) reads.push([...at, node.name]);
        return at && [...at, node.name];
      case "Root":
        return [];
      case "Current":
      case "Identity":
      case "Index":
      case "Slice":
        return at;
      case "Flatten":
        return walk(node.child, at);
      case "Subexpression":
      case "IndexExpression":
      case "Pipe":
      case "Projection":
        return walk(node.right, walk(node.left, at));
      case "FilterProjection": {
        const items = walk(node.left, at);
        walk(node.condition, items);
        return walk(node.right, items);
      }
      case "ValueProjection":
        walk(node.left, at);
        return walk(node.right, undefined);
      case "Literal":
        return undefined;
      default:
        for (const child of Object.values(node).flat())
          if (typeof child === "object" && child?.type)
            walk(child, node.type === "ExpressionReference" ? undefined : at);
        return undefined;
    }
  }
  const gives = walk(parseExpression(expression), []);
  return { reads, gives };
}
