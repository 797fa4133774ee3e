import type { Language } from '../errors/message.ts'

/** Invented questions with their answers, by which an embedding model's range of similarities is measured. */
export const CALIBRATION_PAIRS: Record<Language, [question: string, answer: string][]> = {
  en: [
    ['What instrument do I play?', 'I have been practising the cello since school.'],
    ['Where did we go on holiday?', 'We spent two weeks on the coast of Portugal.'],
    ['Why did the nightly job fail?', 'The disk filled up at midnight and the batch crashed.'],
    ['What does my sister do?', 'My sister works as a dentist in a small clinic.'],
    ['How do users sign in?', 'Authentication goes through the company identity provider.'],
    ['What did I cook for the party?', 'I baked a lasagne and a lemon cake for the guests.'],
    ['How much was the rent?', 'The flat costs nine hundred a month.'],
    ['Which sport did I take up?', 'I joined a badminton club and train twice a week.'],
    ['What is growing in the garden?', 'I planted tomatoes and beans behind the house.'],
    ['When does the contract end?', 'The agreement runs until next September.'],
  ],
  zh: [
    ['我会什么乐器？', '我从上学起就一直练大提琴。'],
    ['我们假期去了哪里？', '我们在葡萄牙的海边待了两个星期。'],
    ['夜间任务为什么失败？', '半夜磁盘写满，批处理崩溃了。'],
    ['我姐姐是做什么的？', '我姐姐在一家小诊所当牙医。'],
    ['用户怎么登录？', '认证统一走公司的身份平台。'],
    ['聚会时我做了什么菜？', '我给客人烤了千层面和柠檬蛋糕。'],
    ['房租是多少？', '这套公寓每个月九百块。'],
    ['我开始了哪项运动？', '我加入了羽毛球俱乐部，每周训练两次。'],
    ['院子里种了什么？', '我在屋后栽了番茄和豆角。'],
    ['合同什么时候到期？', '协议有效期到明年九月。'],
  ],
}
