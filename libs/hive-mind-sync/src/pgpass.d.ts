declare module 'pgpass' {
  export default function pgpass(
    server: { host: string; port: number; database: string; user: string },
    done: (password: string | undefined) => void,
  ): void;
}
