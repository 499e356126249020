import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

interface Props {
  text?: string;
  hint?: string;
  /** Resolves to false if the text was refused, which then stays in the editor. */
  onSave(text: string): Promise<boolean>;
  onClose(): void;
}

export function Editor({ text = '', hint, onSave, onClose }: Props): VNode {
  const [draft, setDraft] = useState(text);
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => field.current?.focus(), []);
  async function save(): Promise<void> {
    if (draft.trim() && (await onSave(draft))) onClose();
  }
  function onKeyDown({ key, ctrlKey, metaKey, isComposing }: KeyboardEvent): void {
    if (key === 'Escape' && !isComposing) onClose();
    if (key === 'Enter' && (ctrlKey || metaKey)) void save();
  }
  return (
    <div class="editor" onKeyDown={onKeyDown}>
      <textarea
        ref={field}
        aria-label="Note"
        dir="auto"
        rows={3}
        value={draft}
        onInput={(event) => setDraft(event.currentTarget.value)}
      />
      <div class="actions">
        <button class="primary" disabled={!draft.trim()} onClick={save}>
          Save
        </button>
        <button onClick={onClose}>Cancel</button>
        <span class="muted">{hint}</span>
      </div>
    </div>
  );
}
