"""The words of a freight call, in both scripts.

A semicolon or a new line starts a meaning, spaces part its synonyms and slashes their spellings.
The first word names the meaning. The first Devanagari spelling is how a word is pronounced.
"""

WORDS = """
haan/han/haa/ha/hanh/हाँ/हा/हान yes/यस/येस yeah yep yup; ji/jee/g/जी; hmm/hm/हम्म/ह्म्म mhm
theek/thik/thek/tik/ठीक/टीक/थीक ok/okay/oke/okey/ओके fine alright; achha/acha/अच्छा/अछा/अच्चा
theek badhiya/बढ़िया; sahi/सही correct/करेक्ट right/राइट perfect/परफ़ेक्ट
bilkul/बिल्कुल/बिलकुल zaroor/ज़रूर sure/श्योर absolutely
pakka/pakki/पक्का/पक्की done/डन deal/डील confirm/कन्फ़र्म/कंफर्म confirmed agreed agree
manzoor/मंज़ूर; final/फ़ाइनल last/लास्ट aakhri/akhiri/आख़िरी/आखरी fix/फ़िक्स fixed best/बेस्ट
nahi/nahin/nhi/nai/nahee/nhin/ni/नहीं/नई/नी/नाही; na/ना/न; mat/मत; no/नो nope nah; not/नॉट
not never dont
galat/ग़लत wrong/रॉन्ग/रोंग/रॉंग; lekin/लेकिन magar/मगर but/बट; par/pe/पर/पे; agar/अगर if/इफ़
bhai/भाई bhaiya/bhaiyya/भैया/भइया sahab/saheb/saab/sahib/साहब/साब sir/सर madam/मैडम maam mam
bhai boss/बॉस yaar/yar/यार bro bhaisahab/bhaisaab/भाईसाहब
arre/arey/अरे oh/ओह umm/um/उम्म uh/ah/आह/अ well actually matlab/मतलब yaani/यानी oye/ओए
hello/helo/hallo/हैलो/हेलो/हलो hi hey namaste/नमस्ते namaskar/नमस्कार; please/plz/प्लीज़ kripya/कृपया
thanks thank/थैंक dhanyavaad/धन्यवाद shukriya/शुक्रिया; bye/बाय; sorry/सॉरी maaf/माफ़
hai/h/he/है/हे hain/हैं hoon/hun/hu/हूँ; tha/था thi/थी थे; ho/हो; hoga/होगा hogi/होगी honge/होंगे
hua/हुआ hui/हुई; hota/होता hoti/होती; raha/rha/रहा rahi/rhi/रही rahe/rhe/रहे
gaya/gya/गया gayi/gai/गई gaye/गए; chuka/चुका chuki/चुकी; chahiye/chaiye/चाहिए
main/mai/मैं hum/ham/हम maine/मैंने humne/हमने
mujhe/muje/मुझे hamein/hume/humein/hame/हमें humko/हमको mujhko/मुझको mereko/मेरेको
mera/मेरा meri/मेरी mere/मेरे hamara/humara/हमारा hamari/humari/हमारी hamare/humare/हमारे my our
aap/आप tum/तुम tu/तू aapko/आपको tumko/तुमको you/यू
aapka/आपका aapki/आपकी aapke/आपके tumhara/तुम्हारा your; apna/अपना apni/अपनी apne/अपने; tera/तेरा
ye/yeh/ये/यह is/इस iska/इसका iski/इसकी isme/ismein/इसमें isse/इससे yahi/यही isi/इसी this
wo/woh/वो/वह us/उस uska/उसका uske/उसके usme/उसमें wahi/वही unka/उनका unse/उनसे that
yahan/yaha/यहाँ idhar/इधर here; wahan/waha/वहाँ udhar/उधर there; itna/इतना itne/इतने utna/उतना
ka/का ki/की/कि ke/k/के; ko/को; se/से; mein/me/men/में; tak/तक
ne/ने aapne/आपने tumne/तुमने usne/उसने unhone/उन्होंने; to/toh/तो; bhi/भी; hee/ही
aur/और and/एंड; yaa/ya/या or; liye/लिए; paas/pass/पास; saath/sath/साथ with; bina/बिना without
wala/वाला wale/वाले wali/वाली walon/वालों; ek/एक
bas/बस sirf/सिर्फ़ only just keval/केवल
kya/क्या what; kitna/कितना kitne/कितने kitni/कितनी; kaun/kon/कौन who kaunsa/कौनसा kaunsi/कौनसी
kis/किस which; kahan/kaha/kha/कहाँ kidhar/किधर where; kab/कब when; kaise/कैसे how; kyun/kyon/क्यों
koi/कोई any; kuch/kuchh/कुछ; sab/सब all poora/पूरा poore/पूरे poori/पूरी full/फ़ुल total/टोटल kul/कुल
bahut/bohot/bahot/बहुत kaafi/काफ़ी too very; thoda/थोड़ा thodi/थोड़ी thode/थोड़े zara/ज़रा
kam/कम less low lower; minimum/मिनिमम least
neeche/नीचे below under; zyada/jyada/jada/ज़्यादा/जादा more; upar/oopar/ऊपर
upar above over; beech/बीच between
lagbhag/लगभग kareeb/क़रीब aaspaas/आसपास around approx approximately about
rupaye/rupay/rupye/rupe/rupaiye/रुपये/रुपए/रूपे/रुपै rupaya/rupiya/rupya/rupaiya/रुपया/रुपिया
rupaye rupiye rupee rupees/रुपीज़/रुपीस rupes rs/रु inr ₹
dollar/डॉलर dollars $ € £ euro euros pound pounds usd bucks cents
rate/रेट bhada/भाड़ा bhade/भाड़े kiraya/किराया daam/दाम bhav/भाव keemat/क़ीमत price/प्राइस
rate freight/फ़्रेट budget/बजट quote offer/ऑफ़र charge/चार्ज charges; paisa/पैसा paise/पैसे money
per prati/प्रति fi/फ़ी har/हर each /; hisaab/हिसाब
ton/tan/टन tons tonne tonnes tonn mt; quintal/kuntal/क्विंटल/कुंटल kg kgs kilo/किलो
km/किमी kms kilometer/kilometre/किलोमीटर kilometers kilometres miles
km meter/मीटर meters run race walk marathon
foot/fut/फ़ुट feet/ft/fit/फ़ीट footer/फ़ुटर; litre/liter/लीटर litres liters ml
percent/parsent/persent/%/परसेंट/पर्सेंट pratishat/प्रतिशत taka/टका feesdi/फ़ीसदी
trip/ट्रिप chakkar/चक्कर phera/फेरा taraf/तरफ़ side/साइड
piece/पीस pieces bori/बोरी boriyan/बोरियाँ katte/कट्टे bag/बैग bags box/बॉक्स boxes peti/पेटी carton
piece cartons/कार्टन nag/नग drum/ड्रम chakka/चक्का chakke/चक्के tyre/टायर wheeler/व्हीलर axle/एक्सल
piece log/लोग logon/लोगों aadmi/आदमी people steps calories words songs degree degrees jagah/जगह
gaadi/गाड़ी/घाड़ी gaadiyan/गाड़ियाँ truck/ट्रक trucks vehicle lorry/लॉरी container/कंटेनर trailer/ट्रेलर
maal/माल saaman/सामान material/मटेरियल goods; load/लोड loading/लोडिंग; wazan/वज़न weight/वेट
unloading/अनलोडिंग unload/अनलोड delivery/डिलीवरी; route/रूट lane line/लाइन; khaali/ख़ाली free/फ़्री
available/अवेलेबल uplabdh/उपलब्ध taiyaar/तैयार ready/रेडी; booked book/बुक loaded; booking/बुकिंग
kharab/ख़राब breakdown; bahar/बाहर; driver/ड्राइवर; diesel/डीज़ल tel/तेल
kharcha/ख़र्चा kharch/ख़र्च cost expense kist/क़िस्त emi salary/सैलरी challan/चालान udhaar/उधार
advance/edvans/advans/एडवांस/एडवान्स/अडवांस peshgi/पेशगी bayana/बयाना
baaki/बाक़ी bacha/बचा balance/बैलेंस rest
payment/पेमेंट bhugtan/भुगतान; cash/कैश nakad/नक़द; toll/टोल/tole tolls fastag/फ़ास्टैग; gst/जीएसटी; tax/टैक्स
rcm/आरसीएम reverse/रिवर्स; pod/पीओडी; zimme/ज़िम्मे zimma/ज़िम्मा matthe/मत्थे zimmedari/ज़िम्मेदारी
tihai/तिहाई; chauthai/चौथाई; bill/बिल; bina bagair/बग़ैर; sab saara/सारा saare/सारे
detention/डिटेंशन halting/हॉल्टिंग waiting/वेटिंग; hamali/हमाली labour/labor/लेबर mazdoori/मज़दूरी
commission/कमीशन insurance/इंश्योरेंस bima/बीमा; shart/शर्त sharten/शर्तें condition/कंडीशन conditions
alag/अलग extra/एक्स्ट्रा separate separately excluded excluding exclusive additional
alag alawa/अलावा; plus/प्लस +
shaamil/शामिल included/इंक्लूडेड/इन्क्लूडेड including/इंक्लूडिंग include/इंक्लूड/इन्क्लूड includes
shaamil inclusive/इंक्लूसिव sahit/सहित samet/समेत
market/मार्केट bazaar/बाज़ार mandi/मंडी; doosra/दूसरा doosri/दूसरी doosre/दूसरे other others another
party/पार्टी; pichhla/पिछला pichhli/पिछली pichhle/पिछले previous
pichhla purana/पुराना; nuksan/नुक़सान ghata/घाटा loss
mushkil/मुश्किल impossible; possible/पॉसिबल; problem/प्रॉब्लम dikkat/दिक़्क़त aitraz/ऐतराज़ issue
gunjaish/गुंजाइश
interest/इंटरेस्ट interested/इंटरेस्टेड dilchaspi/दिलचस्पी; kaam/काम work; baat/बात talk speak
call/kol/कॉल/कोल phone/fon/फ़ोन calls calling called ring contact/कॉन्टैक्ट sampark/संपर्क callback/कॉलबैक
call phoning ringing
number/nambar/नंबर/नम्बर mobile/मोबाइल; pin/पिन pincode/पिनकोड otp model/मॉडल plot gate flight
highway/हाईवे hwy nh/एनएच sector/सेक्टर exit; list/लिस्ट; message/मैसेज sandesh/संदेश msg; whatsapp
baje/bje/बजे baja/बजा oclock; am; pm; minute/minat/मिनट minutes min mins second/सेकंड seconds sec
ghanta/घंटा ghante/घंटे/घण्टे ghanton/घंटों hour hours hr hrs; din/दिन dino/दिनों day days roz/रोज़ daily
hafta/हफ़्ता hafte/हफ़्ते week weeks; mahina/महीना mahine/महीने month months saal/साल year years
tareekh/तारीख़ date/डेट; aaj/आज today; kal/कल tomorrow; parso/parson/परसों; agle/अगले next
somvar/सोमवार monday; mangalvar/मंगलवार tuesday; budhvar/बुधवार wednesday
guruvar/गुरुवार veervar/वीरवार thursday; shukravar/शुक्रवार friday; shanivar/शनिवार saturday
ravivar/रविवार itvar/इतवार sunday
subah/subha/सुबह savere/सवेरे morning; dopahar/dopeher/दोपहर afternoon; shaam/शाम evening
raat/रात night tonight; abhi/अभी now filhaal/फ़िलहाल; ab/अब; baad/बाद later after; pehle/pahle/पहले
der/देर; time/टाइम samay/समय waqt/वक़्त; kabhi/कभी; aage/आगे aainda/आइंदा; baar/बार times
phir/fir/फिर; dobara/dubara/दोबारा/दुबारा again repeat/रिपीट; wapas/wapis/वापस back/बैक
busy/bizi/बिज़ी vyast/व्यस्त meeting/मीटिंग driving/ड्राइविंग drive/ड्राइव; band/बंद stop quit
zaroorat/ज़रूरत; shikayat/शिकायत complaint/कंप्लेंट police/पुलिस case/केस
peecha/पीछा; alone; opt; out
pareshan/परेशान tang/तंग disturb/डिस्टर्ब
pareshan bother bothering disturbing harassing; details data
block/ब्लॉक remove/रिमूव delete/डिलीट unsubscribe dnd blacklist/ब्लैकलिस्ट
block डीएनडी spam/स्पैम erase; band stop/स्टॉप; call calling/कॉलिंग; not dont/डोंट
maalik/मालिक seth/सेठ owner/ओनर manager/मैनेजर partner/पार्टनर; insaan/इंसान human person vyakti/व्यक्ति
robot/रोबोट machine/मशीन computer/कंप्यूटर bot ai/एआई automated/ऑटोमेटेड automatic/ऑटोमैटिक
company/कंपनी/कम्पनी; naam/नाम name; transport/ट्रांसपोर्ट transporter/ट्रांसपोर्टर; ghar/घर
awaaz/आवाज़; sunai/सुनाई; pata/पता maloom/मालूम know; check/चेक; wait hold/होल्ड; cancel/कैंसल/कैंसिल
voicemail/वॉइसमेल mailbox; beep/बीप tone/टोन; record/रिकॉर्ड; dial/डायल dialled dialed
switched/स्विच switch; off/ऑफ़; reachable; pahunch/पहुँच coverage/कवरेज; uttar/उत्तर jawab/जवाब
press/प्रेस; assistant/असिस्टेंट sahayak/सहायक truecaller; customer/कस्टमर grahak/ग्राहक
service/सर्विस seva/सेवा suvidha/सुविधा; maujood/मौजूद exist; pratiksha/प्रतीक्षा; welcome swagat/स्वागत
screening/स्क्रीनिंग screen; reason kaaran/कारण wajah/वजह why; shayad/शायद maybe; prayas/प्रयास try
gaali chutiya/चूतिया chutiye/चूतिये madarchod/मादरचोद behenchod/bhenchod/बहनचोद/भेनचोद bsdk
gaali bhosdike/भोसड़ीके bhosdi/भोसड़ी harami/हरामी haramkhor/हरामख़ोर haramzade/हरामज़ादे gandu/गांडू
gaali kamina/कमीना kamine/कमीने kutte/कुत्ते saale/साले bewakoof/बेवक़ूफ़ gadhe/गधे ullu/उल्लू
gaali fuck fucking bastard idiot asshole bitch stupid
do/दो dijiye/दीजिए dijiyega/दीजिएगा dena/देना; de/दे; dunga/दूँगा dungi/दूँगी denge/देंगे
doge/दोगे dega/देगा degi/देगी; deta/देता dete/देते deti/देती; diya/दिया di/दी diye/दिए
lo/लो lijiye/लीजिए lena/लेना; le/ले; lunga/लूँगा lungi/लूँगी lenge/लेंगे; lega/लेगा loge/लोगे
leta/लेता lete/लेते; liya/लिया; kara/करा kiya/किया
karo/kro/करो kijiye/कीजिए kijiyega/कीजिएगा karna/krna/करना; kar/kr/कर
i; we; it; the; a; an; are; was; be; will; would; can; could; have; has; for; of; in; on; at; by
from; so; than; then; them; they; get; let; take; make; give; tell; say; said; want; need; think
dono/दोनों both; parta/परता; jis/जिस; mana/मना; galti/ग़लती; these; ever; did; round/राउंड
tab/तब; better; answering; come; subscriber; mazaak/मज़ाक़
andar/अंदर bheetar/भीतर vich/विच/विच्चे; aisa/ऐसा aise/ऐसे aisi/ऐसी aisan/अइसन; waise/वैसे; kaahe/काहे
naya/नया nayi; jo/जो jitna/जितना jitni/जितनी jitne/जितने; jeb/जेब; khud/ख़ुद; shak/शक doubt/डाउट
kami/कमी; isliye/इसलिए
bilkul ekdum/ekdam/एकदम; galat gadbad/गड़बड़ ulta/उल्टा; minus/माइनस; warna/वरना; khata/खाता khate/खाते
parchi/पर्ची raseed/रसीद receipt slip; actual/एक्चुअल actuals; add/ऐड/एड added; adjust/एडजस्ट
cover/कवर covered covers; pay/पेय paid/पेड payable; tension/टेंशन chinta/चिंता fikar/फ़िकर/फ़िक्र worry
exempt/एग्ज़ेम्प्ट exempted nil/निल; registered/रजिस्टर्ड; applicable/एप्लीकेबल laagu/लागू
bill invoice/इनवॉइस; bilty/बिल्टी; toll plaza/प्लाज़ा tolwa/टोलवा; tax taxes
gst jiesti; hamali dala/डाला munshiyana/मुंशियाना palledari/पल्लेदारी; udhaar udhari/उधारी credit/क्रेडिट
advance upfront; pehle pehla/पहला before turant/तुरंत; unloading utrai/उतराई; load bharai/भराई
maalik munim/मुनीम munshi/मुंशी accountant/अकाउंटेंट; depend/डिपेंड depends; pata idea/आइडिया
alag separet/सेपरेट siwaye/सिवाय except; bhai paaji/पाजी babu/बाबू veere/वीरे; call ghanti/घंटी
kabhi hamesha/हमेशा permanently; khaali fursat/फ़ुर्सत
sale; leave; state; reached; much; good; works; real; ask; go; see; as; up; point; else; nothing
"""
# The commonest words of Punjabi, Haryanvi, Bhojpuri, Gujarati and Mumbai speech.
WORDS += """
haan aaho/आहो hau/हौ; sahi barobar/बरोबर barabar/बराबर
nahi nathi/नथी konya/कोन्या koni/कोनी naikhe/नइखे
mat nako/नको; hai ba/बा che/छे haiga/हैगा aahe/आहे; hoga hoi/होई thase/थशे
chahiye chahida/चाहिदा chaahin/चाहीं
chahiye mangta/मंगता joie/जोईए joitu joishe
lagega/लगेगा laagi/लागी lagguga/लग्गूगा laggu/लग्गू laagega/लागैगा/लागेगा
lagega/लगेगा laagenge/लागैंगे; padega/पड़ेगा padse/पड़शे pauga/पऊगा padaiga/पड़ैगा
alag vakhra/वखरा vakhri/वखरी nyara/न्यारा
alag nyari/न्यारी alge/अलगे alga/अलगा; saath sathe/साथे naal/नाल; ye isme/एमें ehi/एही
wo ohi/ओही usi/उसी
main apun/अपुन assin/असीं; mujhe mainu/मैनूं sanu/सानूं manne/मन्नै humra/हमरा; kuch kuchhu/कुछु
mera mhara/म्हारा mhare/म्हारे mhari/म्हारी hamar/हमार saada/साडा saadi/साडी saade/साडे amaru maro/मारो
aap tusi/तुसी tuhanu/तुहानूं tanne/तन्नै rauwa/रउआ/रउए tame/तमे; do deo/देओ/दियो dyo/द्यो aapo/आपो
aapka thara/थारा thare/थारे thari/थारी tuhada/तुहाडा tohar/तोहार raur/राउर tamaru
pehle pahile/पहिले pehlan/पहलां pahlyan/पहल्यां; phir pher/फेर pachi/पछी; kabhi kade/कदे kabo/कबो kadi/कदी
kam ghatt/घट्ट; paisa/पैसा/पइसा; gaadi gaddi/गड्डी gaddiyan/गड्डियाँ
karo kariyo/करियो kareo karih/करिह karjo/करजो
"""

# Each stem is conjugated with every ending. A form is named by its stem and its row's first ending.
STEMS = """
kar/कर bol/बोल dekh/देख sun/सुन soch/सोच pooch/पूछ mil/मिल chal/चल lag/लग ruk/रुक rakh/रख
samajh/समझ samjh/समझ bhej/भेज ban/बन pad/पड़ reh/रह rah/रह keh/कह kah/कह sak/सक chhod/छोड़
badh/बढ़ nikal/निकाल jam/जम kaat/काट maang/माँग bhar/भर jod/जोड़ jud/जुड़ rok/रोक utar/उतर
gin/गिन lagva/लगवा pakad/पकड़ kat/कट chadh/चढ़ bhool/भूल likh/लिख badal/बदल dalva/डलवा utha/उठा
bata/बता laga/लगा hata/हटा mila/मिला badha/बढ़ा chala/चला kara/करा karva/करवा ja/जा aa/आ pa/पा
ghuma/घुमा daba/दबा daal/डाल mita/मिटा dila/दिला dilva/दिलवा
"""
# Romanised, then Devanagari after a consonant and after a vowel.
ENDINGS = """
o/ो/ओ iye/िए/इए iyega/िएगा/इएगा na/ना/ना en/ें/एँ e/े/ए
unga/ूँगा/ऊँगा ungi/ूँगी/ऊँगी enge/ेंगे/एँगे
ega/ेगा/एगा egi/ेगी/एगी oge/ोगे/ओगे
ta/ता/ता te/ते/ते ti/ती/ती
ke/के/के kar/कर/कर
ne/ने/ने ni/नी/नी
a/ा/या i/ी/ई
"""
