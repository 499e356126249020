import { type Command, Option } from 'commander';
import type { Choices, HookTool, InstallFlag } from '../install/tool.js';
import { UsageError } from './program.js';

const takes = (tool: HookTool, name: string): boolean =>
  tool.flags?.some((flag) => flag.name === name) ?? false;

const flagsOf = (tools: readonly HookTool[]): InstallFlag[] => [
  ...new Map(tools.flatMap(({ flags = [] }) => flags).map((flag) => [flag.name, flag])).values(),
];

const ownersOf = (tools: readonly HookTool[], name: string): string =>
  tools.flatMap((tool) => (takes(tool, name) ? tool.name : [])).join(', ');

/** No option gets a default here, so that one which is left out keeps the last install's choice. */
export function addToolFlags(command: Command, tools: readonly HookTool[]): void {
  for (const { name, description, values } of flagsOf(tools)) {
    const text = tools.length > 1 ? `${ownersOf(tools, name)}: ${description}` : description;
    if (typeof values[0] === 'string') {
      command.addOption(new Option(`--${name} <${name}>`, text).choices(values.map(String)));
    } else {
      command.option(`--${name}`, text).option(`--no-${name}`, `the opposite of --${name}`);
    }
  }
}

export function givenChoices(
  command: Command,
  tools: readonly HookTool[],
  chosen: readonly HookTool[],
): Choices {
  const choices: Choices = {};
  for (const { name } of flagsOf(tools)) {
    choices[name] = command.getOptionValue(new Option(`--${name}`).attributeName());
    if (choices[name] !== undefined && !chosen.some((tool) => takes(tool, name)))
      throw new UsageError(`--${name} is an option of ${ownersOf(tools, name)} only.`);
  }
  return choices;
}
