// What each route replies, besides `ok: true`. The server and the panel are both checked against this.
import type { Config } from '../../src/config.ts'
import type { Block } from '../../src/model.ts'
import type * as views from '../../src/views.ts'

export type * from '../../src/model.ts'
export type * from '../../src/views.ts'

export interface Reads {
  '/health': views.Health
  '/stats': views.Stats & { version: string; autoCapture: boolean }
  '/config': { config: Config }
  '/block': Omit<Block, 'text'> & Partial<views.Recall> & { block: string; chars: number }
  '/standing': views.StandingBlock
  '/recent': views.Page<views.EntryView>
  '/search': views.Page<views.SearchHit>
  '/read': views.Reading
  '/sessions': { sessions: views.SessionView[] }
  '/turns': { turns: views.Receipt[] }
  '/workspaces': { workspaces: views.WorkspaceView[] }
  '/rules': { rules: views.Rule[] }
  '/synonyms': { synonyms: views.SynonymGroup[] }
}

export interface Writes {
  '/add': views.Remembered
  '/mark': { record: views.EntryView }
  '/forget': views.Forgotten
  '/forget/preview': views.ForgetPreview
  '/workspaces/label': object
  '/workspaces/recording': object
  '/rules/add': { rule: views.Rule }
  '/rules/switch': object
  '/rules/remove': object
  '/synonyms/add': { group: views.SynonymGroup }
  '/synonyms/remove': object
  '/upload': { upload: string }
  '/import': { report: views.ImportReport }
  '/rebuild': { entries: number }
}
