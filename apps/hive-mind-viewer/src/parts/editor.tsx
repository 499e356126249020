import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

/** `was` is the note's text when the edit began. */
interface Draft {
  text: string;
  was: string;
  /** For a new note: its project, or the folder that was typed for it. */
  project?: string;
  folder?: string;
}

export interface Drafting {
  draft?: Draft;
  setDraft(draft: Draft | undefined): void;
  /** False for a draft that has only come back into view, and so must not take the focus. */
  isOpened: boolean;
}

const keyOf = (name: string): string => `draft ${name}`;

export const hasDraft = (name: string): boolean => sessionStorage.getItem(keyOf(name)) !== null;

export const dropDraft = (name: string): void => sessionStorage.removeItem(keyOf(name));

/** A draft lasts as long as its tab, whatever becomes of the view or the server. */
export function useDraft(name: string): Drafting {
  const [draft, set] = useState<Draft | undefined>(
    () => JSON.parse(sessionStorage.getItem(keyOf(name)) ?? 'null') ?? undefined,
  );
  const isOpened = useRef(false);
  function setDraft(next: Draft | undefined): void {
    isOpened.current = true;
    if (next) sessionStorage.setItem(keyOf(name), JSON.stringify(next));
    else dropDraft(name);
    set(next);
  }
  return { draft, setDraft, isOpened: isOpened.current };
}

interface Props extends Required<Drafting> {
  /** The note's text as it is stored now. */
  stored?: string;
  /** Resolves to nothing if the text was refused, which then stays in the editor. */
  onSave(draft: Draft): Promise<object | undefined>;
  children?: ComponentChildren;
}

export function Editor({ draft, setDraft, isOpened, stored = '', onSave, children }: Props): VNode {
  const [field, isSaving] = [useRef<HTMLTextAreaElement>(null), useRef(false)];
  const cancel = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => void (isOpened && field.current?.focus()), []);
  const isOvertaken = stored !== draft.was && !isSaving.current;
  async function save(was = draft.was): Promise<void> {
    if (!draft.text.trim() || isSaving.current) return;
    isSaving.current = true;
    const saved = await onSave({ ...draft, was });
    isSaving.current = false;
    if (saved) setDraft(undefined);
  }
  function onKeyDown({ key, ctrlKey, metaKey, isComposing }: KeyboardEvent): void {
    // What has been typed is not lost to one key.
    if (key === 'Escape' && !isComposing) {
      if (draft.text === draft.was) setDraft(undefined);
      else cancel.current?.focus();
    }
    if (key === 'Enter' && (ctrlKey || metaKey)) void save();
  }
  return (
    <div class="editor" onKeyDown={onKeyDown}>
      <textarea
        ref={field}
        aria-label="Note"
        dir="auto"
        rows={3}
        value={draft.text}
        onInput={(event) => setDraft({ ...draft, text: event.currentTarget.value })}
      />
      {children}
      {isOvertaken && (
        <div class="problem" role="alert">
          This note was changed elsewhere after you began. It now says:
          <blockquote class="stored">{stored}</blockquote>
        </div>
      )}
      <div class="actions">
        <button class="primary" aria-disabled={!draft.text.trim()} onClick={() => save()}>
          Save
        </button>
        <button ref={cancel} onClick={() => setDraft(undefined)}>
          Cancel
        </button>
        {isOvertaken && <button onClick={() => save(stored)}>Replace it with mine</button>}
      </div>
    </div>
  );
}
