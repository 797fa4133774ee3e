import { tokensOfPhrase } from './tokenize.ts'

const PROGRAMMING = `
  database db 数据库 资料库 | server host 服务器 伺服器 主机 | port 端口 | deploy deployment 部署 | release 发布 上线 发版
  rollback revert 回滚 | staging 预发 | production prod 生产环境 线上 | canary 灰度 | environment env 环境
  config configuration settings 配置 设置 | cache 缓存 | queue 队列 | log 日志 | backup 备份 | timeout 超时 | retry 重试
  bug defect 缺陷 | error exception 错误 报错 异常 | crash 崩溃 | branch 分支 | commit 提交 | merge 合并
  repository repo 仓库 | dependency 依赖 | version 版本 | upgrade 升级 | migration 迁移 | api endpoint 接口
  login signin 登录 登陆 | auth authentication 认证 鉴权 | permission 权限 | password 密码 口令 | certificate cert 证书
  directory folder 目录 文件夹 | path 路径 | domain 域名 | url address 地址 网址 | frontend 前端 | backend 后端
  template 模板 | component 组件 | button 按钮 | page 页面 | font 字体 | theme 主题 | index 索引 | pool 连接池
  thread 线程 | memory ram 内存 | disk 磁盘 硬盘 | network 网络 | proxy 代理 | gateway 网关 | container 容器
  cluster 集群 | kubernetes k8s | postgres postgresql | javascript js | typescript ts | bucket 存储桶
  documentation docs 文档 | comment 注释 | refactor 重构 | performance 性能 | latency 延迟 | monitoring 监控
  alert alarm 告警 报警 | limit cap 上限 | threshold 阈值 | pagination 分页 | upload 上传 | download 下载
  export 导出 | import 导入 | parameter argument 参数 | variable 变量 | field 字段 | framework 框架 | editor 编辑器
  pipeline 流水线 | indent indentation 缩进 | convention 规范 | license licence 许可证 | gotcha pitfall caveat 坑`

const groupsOf = (list: string): string[][] => list.split(/[|\n]/).map((group) => group.trim().split(/\s+/))

export const BUILT_IN_SYNONYMS: string[][] = groupsOf(PROGRAMMING).filter((group) => group.length > 1)

/** A word or phrase, as the tokens that spell it, with the tokens of each of its synonyms. */
export interface SynonymEntry {
  tokens: string[]
  others: string[][]
}

/** Entries by their first token. */
export type Thesaurus = Map<string, SynonymEntry[]>

export function buildThesaurus(groups: string[][]): Thesaurus {
  const entries = groups.flatMap((group) => {
    const members = group.map(tokensOfPhrase).filter((tokens) => tokens.length > 0)
    return members.map((tokens) => ({ tokens, others: members.filter((other) => other !== tokens) }))
  })
  return Map.groupBy(entries, (entry) => entry.tokens[0]!)
}
