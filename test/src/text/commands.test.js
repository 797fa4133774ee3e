import { expect, test } from 'vitest'
import { actionsIn, describe } from '../../../src/text/calls.ts'
import { onlyLooks } from '../../../src/text/commands.ts'

const actionOf = (command) => actionsIn([{ tool: 'bash', text: `bash(${JSON.stringify({ command })})` }])[0]

test.each([
  ['echo x | sudo tee /etc/hosts', false],
  ['pushd web && ls && popd', true],
])('%s only looks: %s', (command, expected) => expect(onlyLooks(actionOf(command))).toBe(expected))

test('a call is described without its way to a folder', () => {
  expect(describe(actionOf('pushd web && npm test'))).toBe('npm test')
})
