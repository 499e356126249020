// The desktop app reads the CLI's hooks.json, so it is the same tool under another name.
export * from '@waggle/hive-mind-hooks-codex';
