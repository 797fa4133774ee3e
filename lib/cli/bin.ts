#!/usr/bin/env node
// Checks the Node version before loading anything that an old one would choke on.
import { say } from '../../src/errors/message.ts'
import { oldNodeAdvice } from '../node-version.ts'

const advice = oldNodeAdvice()
if (advice) {
  console.error(say(advice))
  process.exitCode = 1
} else {
  void import('node:module').then(({ enableCompileCache }) => {
    enableCompileCache()
    return import(new URL('./cli.js', import.meta.url).href)
  })
}
