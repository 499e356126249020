import type { ComponentChildren, VNode } from 'preact';
import { type Paged, useShared } from '../state.js';
import { Icon, type IconName } from './icon.js';

/** One of our own messages, with its `commands` set as code. */
export const Message = ({ text }: { text: string }): VNode => (
  <>{text.split('`').map((piece, index) => (index % 2 ? <code key={index}>{piece}</code> : piece))}</>
);

export const Problem = ({ text }: { text?: string }): VNode | null =>
  text ? (
    <p class="problem" role="alert">
      <Message text={text} />
    </p>
  ) : null;

/** Why a view could not load. While the server is out of reach, the App says so once for all of them. */
export const LoadProblem = ({ text }: { text?: string }): VNode => (
  <Problem text={useShared().revision && text} />
);

export const Empty = ({
  icon,
  title,
  children,
}: {
  icon: IconName;
  title: string;
  children: ComponentChildren;
}): VNode => (
  <div class="empty">
    <Icon name={icon} />
    <h2>{title}</h2>
    {children}
  </div>
);

export function PagedList<Item>({
  list,
  empty,
  children,
}: {
  list: Paged<Item>;
  empty: VNode;
  children(items: Item[]): ComponentChildren;
}): VNode {
  const { data, error, showMore } = list;
  return (
    <div class="list">
      <LoadProblem text={error} />
      {data && (data.items.length > 0 ? children(data.items) : empty)}
      {data?.next && (
        <button class="more" onClick={showMore}>
          Show more
        </button>
      )}
    </div>
  );
}
