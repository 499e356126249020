export * from '@waggle/hive-mind-sync';
