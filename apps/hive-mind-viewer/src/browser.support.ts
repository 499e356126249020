import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type ScratchHome } from '@waggle/hive-mind-testing';
import { chromium } from 'playwright-core';

export function launchChromium(box: ScratchHome) {
  const { PATH = '' } = process.env;
  const executablePath = ['chromium', 'chromium-browser', 'google-chrome']
    .flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
  if (!executablePath)
    throw new Error('There is no chromium on the PATH. On Debian: apt-get install chromium');
  return chromium.launch({
    executablePath,
    env: { HOME: box.folder('browser'), PATH },
    args: ['--disable-gpu', '--disable-quic'],
  });
}
