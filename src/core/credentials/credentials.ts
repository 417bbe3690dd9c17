import { getNamedSecretKind, SECRET_NAME_HINT } from './kinds.ts';
import { formatMask, maskText, mayContainCredential } from './mask-text.ts';
import { findPrivateKeyLines, PRIVATE_KEY } from './private-keys.ts';

export interface CredentialFinding {
  /** The dotted path of the string or property name that contains it. Empty for a bare string. */
  field: string;
  /** A display name, such as "GitHub token". */
  kind: string;
  /** The 1-based line of the first occurrence, when the string has several lines. */
  line?: number;
}

/** Deeper values go straight to `inspect`, which is iterative and cannot overflow the stack. */
const MAX_RECURSION_DEPTH = 100;

/**
 * Returns the recognized credentials in the strings and property names of a JSON value. The check
 * runs in the client, because the journal is append-only and cannot erase a saved secret.
 */
export function findCredentials(value: unknown): CredentialFinding[] {
  return mayContainCredentialDeep(value) ? inspect(value).findings : [];
}

/** Returns `value` with each credential masked, or the same object if it contains none. */
export function maskCredentials<Value>(value: Value): Value {
  if (!mayContainCredentialDeep(value)) return value;
  const { masked, findings } = inspect(value);
  return findings.length > 0 ? (masked as Value) : value;
}

/** Property names that are neither a credential nor the name of one. Records repeat the same few. */
const harmlessNames = new Set<string>();
const MAX_HARMLESS_NAMES = 1000;

function isHarmlessName(name: string): boolean {
  if (harmlessNames.has(name)) return true;
  if (mayContainCredential(name) || isSecretName(name) || VALUE_PROPERTY.test(name)) return false;
  if (harmlessNames.size < MAX_HARMLESS_NAMES && name.length <= 64) harmlessNames.add(name);
  return true;
}

/** A bare `key` is the name of a record or a map entry. */
const isSecretName = (name: string): boolean => name !== 'key' && SECRET_NAME_HINT.test(name);

function mayContainCredentialDeep(value: unknown, depth = 0): boolean {
  if (typeof value === 'string') return mayContainCredential(value);
  if (typeof value !== 'object' || value === null) return false;
  if (depth > MAX_RECURSION_DEPTH) return true;
  if (Array.isArray(value)) {
    return value.some(
      (item) =>
        mayContainCredentialDeep(item, depth + 1) ||
        (typeof item === 'string' && isSecretName(item)),
    );
  }
  for (const name in value) {
    const isSuspect =
      !isHarmlessName(name) && (mayContainCredential(name) || isSecretName(getLabel(value, name)));
    if (isSuspect || mayContainCredentialDeep(value[name as keyof object], depth + 1)) return true;
  }
  return false;
}

const VALUE_PROPERTY = /^value$/i;

/**
 * The name that describes `container[name]`: the property name, the sibling in `{name, value}`,
 * or the previous element in `[name, value]`. Empty when only the container's own label applies.
 */
function getLabel(container: object, name: string): string {
  const siblings = container as Record<string, unknown>;
  let label: unknown = name;
  if (Array.isArray(container)) {
    const previous = siblings[Number(name) - 1];
    // In a longer list, only a command-line flag names the next element.
    const isName = container.length === 2 || (typeof previous === 'string' && previous[0] === '-');
    label = isName ? previous : '';
  } else if (VALUE_PROPERTY.test(name)) {
    label = siblings.name ?? siblings.Name ?? siblings.key ?? siblings.Key;
  }
  return typeof label === 'string' ? label.slice(-40) : '';
}

function inspect(value: unknown): { masked: unknown; findings: CredentialFinding[] } {
  const findings: CredentialFinding[] = [];
  const root = {};
  const pending = [
    { parent: root, prefix: '', name: '', label: '', isKeyLine: false, item: value },
  ];
  for (let next; (next = pending.pop());) {
    const { parent, prefix, label, item } = next;
    const lines = new Map<string, number>();
    let name = maskAndLocate(next.name, lines);
    // Two names can mask to the same text, and neither value may be lost.
    if (Object.hasOwn(parent, name)) name += ` (${findings.length})`;
    const field = prefix + name;

    let copy = item;
    if (typeof item === 'string') {
      copy = maskAndLocate(item, lines);
      const kind = next.isKeyLine
        ? PRIVATE_KEY
        : copy === item && isSecretName(label) && getNamedSecretKind(label, item.trim());
      if (kind) {
        copy = formatMask(kind);
        lines.set(kind, 1);
      }
    } else if (typeof item === 'object' && item !== null) {
      const container = (copy = Array.isArray(item) ? [] : {});
      const keyLines = Array.isArray(item) ? findPrivateKeyLines(item) : undefined;
      for (const [name, child] of Object.entries(item).reverse()) {
        pending.push({
          parent: container,
          prefix: field && `${field}.`,
          name,
          label: getLabel(item, name) || label,
          isKeyLine: keyLines?.has(Number(name)) ?? false,
          item: child,
        });
      }
    }
    // Assignment would take a property named __proto__ for the prototype.
    Object.defineProperty(parent, name, { value: copy, ...ORDINARY_PROPERTY });
    const isMultiline = copy !== item && typeof item === 'string' && item.trimEnd().includes('\n');
    for (const [kind, line] of lines) findings.push({ field, kind, ...(isMultiline && { line }) });
  }
  return { masked: Object.values(root)[0], findings };
}

const ORDINARY_PROPERTY = { enumerable: true, writable: true, configurable: true };

function maskAndLocate(text: string, lines: Map<string, number>): string {
  const masked = maskText(text, lines);
  // Only a private key spans lines, whose breaks the first pass kept.
  return lines.has(PRIVATE_KEY) ? maskText(text) : masked;
}
