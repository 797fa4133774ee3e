import type { Db } from './db.ts'
import { createStore } from './migrations/1-create-store.ts'
import { separateDerivedData } from './migrations/2-separate-derived-data.ts'
import { addRulesAndFacts } from './migrations/3-add-rules-and-facts.ts'
import { addAnswersAndFolders } from './migrations/4-add-answers-and-folders.ts'
import { addReading } from './migrations/5-add-reading.ts'
import { addActs } from './migrations/6-add-acts.ts'
import { addCheckouts } from './migrations/7-add-checkouts.ts'
import { addSteering } from './migrations/8-add-steering.ts'
import { makeReplacementsActs } from './migrations/9-make-replacements-acts.ts'

/** It runs in one transaction while DSH boots, so it must not read or rewrite every entry. */
export type Migration = (db: Db) => void

/** In order; `user_version` counts those applied. A released one never changes. */
export const MIGRATIONS: Migration[] = [
  createStore,
  separateDerivedData,
  addRulesAndFacts,
  addAnswersAndFolders,
  addReading,
  addActs,
  addCheckouts,
  addSteering,
  makeReplacementsActs,
]
