export type Query = Record<string, string | number | undefined>;

const token = new URLSearchParams(location.search).get('token') ?? '';

/** Calls the server. A refusal becomes an Error with the server's own words. */
export async function request<T>(
  path: string,
  query: Query = {},
  send?: { method: string; body?: object },
): Promise<T> {
  const search = new URLSearchParams({ token });
  for (const [name, value] of Object.entries(query)) if (value) search.set(name, String(value));
  const response = await fetch(`api/${path}?${search}`, {
    method: send?.method,
    body: JSON.stringify(send?.body),
  }).catch(() => {
    throw new Error('The viewer has stopped. Run `hive-mind ui` again, and open the address that it prints.');
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
